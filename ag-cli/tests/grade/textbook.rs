//! Submissions in the textbook's notation.

use crate::folder::Folder;

#[test]
fn results_output_and_code_are_compared() {
    let folder = Folder::new("sdd-values");
    folder.write(
        "all.sdd",
        "S → power num    { S.val = 2 ^ num.lexval }\n\
         S → third num    { S.val = num.lexval / 3 }\n\
         S → greet id     { S.val = 'hello ' || id.lexeme }\n\
         S → swap id num  { S.val = 0; print(num.lexval); print(id.lexeme) }\n\
         S → copy id      { S.val = 0; print('code'); gen(newtemp() '=' id.lexeme); gen('halt') }\n",
    );
    folder.check(
        "all.sdd",
        &[
            ("power 100", "result = 1267650600228229401496703205376", "ok"),
            ("power 100", "result = 1267650600228229401496703205377", "val is 1267"),
            ("third 1", "result = 0.3333333333333333", "ok"),
            ("third 1", "result = 0.333", "not 0.333"),
            ("greet you", "result.val = 'hello you'", "ok"),
            ("swap x 1", "output = '1.0 x'", "ok"),
            ("swap x 1", "output = 'x 1'", "the output is \"1 x\", not \"x 1\""),
            ("copy y", "output = '''\ncode\nt1 = y\nhalt\n'''\nexact = true", "ok"),
            ("power 1", "output = 2", "the output is \"\", not 2"),
        ],
    );
}

#[test]
fn code_is_numbered_where_eval_numbers_it() {
    let folder = Folder::new("sdd-numbered");
    folder.write(
        "jump.sdd",
        "S → a { S.list = makelist(nextinstr); gen('goto _'); backpatch(S.list, nextinstr) }\n",
    );
    assert_eq!(folder.run("eval jump.sdd -e a --output").out, "100: goto 101\n");
    folder.check("jump.sdd", &[("a", "output = '100: goto 101'", "ok")]);
}

#[test]
fn the_root_can_be_given_a_value() {
    let folder = Folder::new("sdd-set");
    folder.write("scale.sdd", "S → num { S.val = S.scale * num.lexval }\n");
    folder.check(
        "scale.sdd",
        &[("7", "set.scale = -3\nresult.val = -21", "ok"), ("7", "rejected = true", "scale")],
    );
}

#[test]
fn only_an_error_in_the_input_is_a_rejection() {
    let folder = Folder::new("sdd-rejection");
    folder.write(
        "errors.sdd",
        "function spin(n) = spin(n + 1)\n\
         S → small num  { S.val = 1; Predicate: num.lexval < 10 }\n\
         S → refuse     { S.val = 1; error('not today') }\n\
         S → endless    { S.val = spin(0) }\n\
         S → mistyped   { S.val = 'a' * 2 }\n",
    );
    folder.check(
        "errors.sdd",
        &[
            ("small small", "rejected = true", "ok"),
            ("small ?", "rejected = true", "ok"),
            ("small 11", "rejected = true", "ok"),
            ("small 9", "rejected = true", "accepted"),
            ("refuse", "rejected = 'not today'", "ok"),
            ("endless", "rejected = true", "stopped: "),
            ("mistyped", "rejected = true", "stopped: "),
        ],
    );
}

#[test]
fn an_ambiguous_input_must_have_one_answer() {
    let folder = Folder::new("sdd-ambiguous");
    folder.write(
        "minus.sdd",
        "E → E1 - E2 { E.val = E1.val - E2.val }\nE → num { E.val = num.lexval }\n",
    );
    folder.check(
        "minus.sdd",
        &[
            ("8-2-0", "result = 6", "ok"),
            ("8-2-1", "result = 5", "several trees"),
            ("8-2-1", "result = 7", "several trees"),
        ],
    );
}

#[test]
fn a_faulty_definition_never_rejects() {
    let folder = Folder::new("sdd-faulty");
    folder.cases("", &[("?", "rejected = true")]);
    folder.write("in/circular.sdd", "S → A { A.i = A.s; S.v = A.s }\nA → a { A.s = A.i }\n");
    folder.write("in/empty.sdd", "");
    folder.write("in/latin1.sdd", b"S -> \xe9");
    folder.write("in/open.sdd", "S → a { S.v = (1 ");
    folder.write("in/right.sdd", "S → a { S.v = 1 }");
    let all = folder.grade("in");
    let verdicts = Vec::from_iter(all.iter().map(|marks| marks["verdict"].as_str().unwrap()));
    assert_eq!(verdicts, ["faulty", "faulty", "faulty", "faulty", "passed"], "{all:?}");
}
