//! Cases files and the reports, on the standard specs.

use crate::folder::Folder;

#[test]
fn each_kind_of_expectation_can_hold_and_fail() {
    let folder = Folder::new("kinds");
    folder.check(
        "calc",
        &[
            ("2+3*4", "result.val = 14", "ok"),
            ("2+3*4", "result = 14.0", "ok"),
            ("2+3*4", "output = '14'", "ok"),
            ("2+3*4", "rejected = false", "ok"),
            ("2+3*4", "result = 20", "val is 14, not 20"),
            ("2+3*4", "result = 14.0\nexact = true", "val is 14, not 14.0"),
            ("2+3*4", "result.value = 14", "the result `value`; it has: val"),
            ("2+3*4", "rejected = true", "accepted, but must be rejected"),
            ("9007199254740993", "result = 9_007_199_254_740_993", "ok"),
            ("9007199254740993", "result = 9007199254740992.0", "not 9007199254740992.0"),
            ("1", "result = 100000000000000000000000001", "not 100000000000000000000000001"),
            ("2+*3", "rejected = true", "ok"),
            ("", "rejected = true", "ok"),
            ("2+*3", "result = 5", "rejected: unexpected \"*\""),
            ("2+*3", "rejected = false", "rejected: unexpected"),
            ("1/0", "rejected = 'by zero'", "ok"),
            ("1/0", "rejected = 'too large'", "without saying \"too large\": division by zero"),
            ("1 + overflowed its stack", "rejected = true", "ok"),
        ],
    );
}

#[test]
fn a_file_reads_the_same_from_any_editor() {
    let folder = Folder::new("editors");
    let text = "# Week 3\n\n[[case]]\n\tinput = 110.0110\n\tresult = 6.3750\n\n\
                [[case]]\nname = 'дробь'\ninput = '''\n1.1\n'''\nresult = {val = 1.5}\n";
    folder.write("cases.toml", text);
    let plain = folder.grade("binary");
    assert_eq!(plain[0]["passed"], 2);
    assert_eq!(plain[0]["cases"][0]["input"], "110.0110");
    folder.write("cases.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(folder.grade("binary"), plain);
}

#[test]
fn a_faulty_file_is_refused_at_its_place() {
    let folder = Folder::new("faulty");
    let deep = format!("[[case]]\ninput = {}", "[".repeat(100_000));
    for (text, place, part) in [
        ("", "", "there are no cases"),
        ("[[case]]\ninput = '1'\nreslut = 1", ":3:1", "did you mean `result`?"),
        ("[[case]]\ninput = '1'\nresult = 1\n[[case]]\ninput = '2'", ":4:1", "expects nothing"),
        ("[[case]]\ninput = '1'\nresult = {}", ":3:10", "names no attribute"),
        ("[[case]]\nresult = 1", ":1:1", "has no `input`"),
        ("[[cases]]\ninput = '1'\nresult = 1", ":1:3", "did you mean `case`?"),
        ("[case]\ninput = '1'\nresult = 1", ":1:2", "double brackets"),
        ("input = '1'\nresult = 1", ":1:1", "outside any case"),
        ("class = 'l-atributed'", ":1:9", "did you mean `l-attributed`?"),
        ("[[case]]\ninput = '1'\nresult = 1\nclass = 'ordered'", ":4:1", "above the first case"),
        ("[[case]]\ninput = '1'\nresult = 1\nrejected = true", ":4:1", "one or the other"),
        ("[[case]]\ninput = '1'\nrejected = 'false'", ":3:12", "without quotes"),
        ("[[case]]\ninput = '1'\nresult = [1]", ":3:10", "in quotes"),
        ("[[case]]\ninput = '1'\nresult.E.val = 1", ":3:8", "leave out the symbol"),
        ("[[case]]\ninput = '1'\nresult = 1\ninput = '2'", ":4:1", "start each case"),
        ("[[case]]\ninput = a+b\nresult = 1", ":2:9", "put text in \"quotes\""),
        (&deep, ":2:", "not TOML"),
    ] {
        folder.write("cases.toml", text);
        let run = folder.run("grade cases.toml calc");
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{text}");
        assert!(run.err.contains(part), "{}", run.err);
        assert!(run.err.contains(&format!("cases.toml{place}")), "{}", run.err);
    }
}

#[test]
fn a_simpler_class_meets_the_required_one() {
    let folder = Folder::new("class");
    for (class, verdicts) in [
        ("S-attributed", ["passed", "failed", "failed", "failed"]),
        ("l-attributed", ["passed", "passed", "failed", "failed"]),
        ("non-circular", ["passed", "passed", "passed", "failed"]),
    ] {
        folder.cases(&format!("class = '{class}'"), &[("?", "rejected = true")]);
        let all = folder.grade("calc decl binary liveness");
        assert_eq!(Vec::from_iter(all.iter().map(|marks| &marks["verdict"])), verdicts.each_ref());
        assert!(all.iter().all(|marks| marks["passed"] == 1));
    }
}

#[test]
fn a_bad_submission_gets_a_row_and_no_marks() {
    let folder = Folder::new("bad");
    folder.cases("", &[("?", "rejected = true")]);
    folder.write("in/a/latin1.rs", b"// \xe9\n");
    folder.write("in/b.rs", "#[attrgram::grammar]\nmod b { rules! { S -> T } }");
    folder.write("in/c.sdd.txt", "");
    folder.write("in/__MACOSX/._b.rs", "");
    folder.write("empty/.keep", "");
    let all = folder.grade("in missing.rs empty calc calc");
    let expected = [
        ("faulty", "not valid UTF-8"),
        ("faulty", "line 2: "),
        ("ungraded", "cannot read missing.rs"),
        ("ungraded", "has no `.sdd` or `.rs` file"),
    ];
    assert_eq!(all.len(), expected.len() + 1);
    for (marks, (verdict, part)) in all.iter().zip(expected) {
        assert_eq!((&marks["verdict"], &marks["passed"]), (&verdict.into(), &0.into()), "{marks}");
        assert!(marks["problem"].as_str().unwrap().contains(part), "{marks}");
    }
    assert_eq!(all[4]["verdict"], "passed");
    assert!(folder.run("grade cases.toml in").err.contains("c.sdd.txt is not an `.sdd`"));
}

#[test]
fn names_and_values_stay_text() {
    let folder = Folder::new("text");
    folder.cases("", &[("1", "name = \"a\\r\\nb\"\nresult = \"\\u001b[2J,\\\"\"")]);
    let names = "=1+1.rs @a.rs +a.rs -a.rs \t=a.rs a\",\nb.rs 007 calc";
    let csv = folder.run(&format!("grade cases.toml --format csv -- {names}")).out;
    let starts = [
        r#""submission","verdict","passed","total","class","problem","case 1 (a\r\nb)""#,
        r#""'=1+1.rs","ungraded",0,1,"","#,
        r#""'@a.rs","#,
        r#""'+a.rs","#,
        r#""'-a.rs","#,
        r#""\t=a.rs","#,
        r#""a"",\nb.rs","#,
        r#""'007","#,
        r#""calc","failed",0,1,"s-attributed","","failed: val is 1, not ""\u{1b}[2J,\""""""#,
    ];
    assert_eq!(csv.lines().count(), starts.len(), "{csv}");
    for (line, start) in csv.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    let table = folder.run(&format!("grade cases.toml -- {names}")).out;
    assert!(table.ends_with("0 of 8 submissions passed\n"), "{table}");
    assert!(!format!("{csv}{table}").contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_student_runs_the_cases_on_one_spec() {
    let folder = Folder::new("student");
    folder.cases("", &[("1+1", "result = 2"), ("8-2-1", "result = 7")]);
    let run = folder.run("test calc --cases cases.toml --timeout 100");
    let expected =
        "case 1 \"1+1\": ok\ncase 2 \"8-2-1\": FAILED: val is 5, not 7\n1 of 2 cases passed\n";
    assert_eq!((run.status, run.out.as_str()), (1, expected));
    folder.cases("", &[("1+1", "result = 2")]);
    assert_eq!(folder.run("test calc --cases cases.toml --timeout 100").status, 0);
    for call in
        ["test calc", "test calc cases.toml --timeout 1", "grade cases.toml calc --timeout 0"]
    {
        assert_eq!(folder.run(call).status, 2, "{call}");
    }
}
