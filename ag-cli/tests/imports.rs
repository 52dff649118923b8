//! Yacc and EBNF files through `agc table`, `parse`, `transform` and `new --from`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const GRAMMARS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/grammars");

/// The status, standard output and standard error.
fn agc_in(folder: &Path, arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_agc"))
        .args(arguments)
        .current_dir(folder)
        .env("AGC_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("agc-cache"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn agc(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    agc_in(Path::new(GRAMMARS), arguments, input)
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn the_table_of_a_yacc_file_says_how_bison_counts() {
    let (_, table, err) = agc(&["table", "statements.y", "--method", "lalr"], b"");
    assert!(table.contains("no, 32 states, 1 shift/reduce conflict"), "{table}{err}");
    assert!(table.ends_with("Bison counts one state more, in which it has shifted `$end`.\n"));
    let latin1 = [b"/* Ren\xe9 */", &include_bytes!("grammars/statements.y")[..]].concat();
    assert_eq!(agc(&["table", "-", "--syntax", "yacc", "--method", "lalr"], &latin1).1, table);
}

#[test]
fn a_yacc_grammar_parses_with_its_precedence_and_defaults() {
    let parse = |input| agc(&["parse", "statements.y", "-e", input, "--show", "right"], b"");
    assert_eq!(parse("ID := NUM + number * ID ;").1, "8 1 1 2 6 4 10 9\n");
    assert_eq!(parse("if (ID) IF (ID) error; else error;").1, "8 2 2 15 15 12 11 9\n");
    assert_eq!(parse("ID := ID < ID < ID;").0, 1);
    assert_eq!(agc(&["parse", "awkward.yy", "-e", "error"], b"").0, 0);
}

#[test]
fn an_ebnf_grammar_takes_its_sentences_and_no_others() {
    let cases = [
        ("w3c.ebnf", r#"[ null, -12e3, "a nullable, \" [1]", [] ]"#, 0),
        ("w3c.ebnf", r#"["null", nul]"#, 1),
        ("w3c.ebnf", r#"[nu ll]"#, 1),
        ("w3c.ebnf", "[1,]", 1),
        ("iso.ebnf", "begin ax1 := -120; b := #03; end", 0),
        ("iso.ebnf", "begin x := 1; end", 1),
        ("iso.ebnf", "begin a := #123; end", 1),
    ];
    for (file, input, status) in cases {
        let (found, _, err) = agc(&["parse", file, "-e", input], b"");
        assert_eq!(found, status, "{input}\n{err}");
    }
}

#[test]
fn each_file_gives_plain_bnf_and_a_spec_without_faults() {
    let folder = empty_folder("imports");
    for file in ["statements.y", "awkward.yy", "w3c.ebnf", "iso.ebnf"] {
        let (_, bnf, _) = agc(&["transform", file], b"");
        assert_eq!(agc(&["table", "-"], bnf.as_bytes()).0, 0, "{bnf}");
        assert_eq!(agc_in(&folder, &["new", "--from", &format!("{GRAMMARS}/{file}")], b"").0, 0);
        let spec = Path::new(file).with_extension("rs").display().to_string();
        let (status, _, err) = agc_in(&folder, &["check", &spec], b"");
        // `Char` is used only in an exception.
        let warnings = usize::from(file == "w3c.ebnf");
        assert_eq!((status, err.matches("Warning").count()), (0, warnings), "{err}");
    }
}

#[test]
fn rustc_builds_a_spec_with_awkward_names() {
    let folder = empty_folder("imports-built");
    fs::copy(format!("{GRAMMARS}/awkward.yy"), folder.join("c++.yy")).unwrap();
    assert_eq!(agc_in(&folder, &["new", "--from", "c++.yy"], b"").0, 0);
    let (status, _, err) = agc_in(&folder, &["eval", "c_grammar.rs", "-e", "a_\n"], b"");
    assert_eq!(status, 0, "{err}");
}

#[test]
fn other_notations_get_one_line() {
    let folder = empty_folder("imports-foreign");
    let cases = [
        ("ANTLR", "g4", "// Sums\ngrammar Sum;\nsum : N ('+' N)* ;\nN : [0-9]+ ;\n"),
        ("ABNF", "abnf", "; Sums\nsum = num *(\"+\" num)\nnum = 1*DIGIT / %x41\n"),
        ("Lemon", "lemon", "%token_type {int}\n%left PLUS.\ne(A) ::= e(B) PLUS N. { A = B; }\n"),
        ("LALRPOP", "lalrpop", "use a::B;\ngrammar;\npub E: i32 = { <E> \"+\" => 1 };\n"),
    ];
    for (tool, extension, text) in cases {
        for file in [&format!("g.{extension}"), "g.y", "g.txt", "-"] {
            fs::write(folder.join(file), text).unwrap();
            let input = if file == "-" { text } else { "" };
            let (status, _, err) = agc_in(&folder, &["table", file], input.as_bytes());
            assert!(status == 1 && err.lines().count() == 1 && err.contains(tool), "{file}: {err}");
        }
    }
}
