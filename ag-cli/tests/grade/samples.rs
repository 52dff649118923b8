//! Samples that check less than they seem to.

use crate::folder::Folder;

#[test]
fn strict_fails_a_sample_with_no_expectations() {
    let folder = Folder::new("strict");
    folder.write("bare.java", "int i = 1;");
    folder.write("full.java", "int i = 1; // expect: E.type = int");
    assert_eq!(folder.run("test conversions bare.java").status, 0);
    let run = folder.run("test conversions --strict bare.java full.java");
    let expected = "bare.java: FAILED: it has no expectations\n\
                    full.java: ok, 1 expectation\n\
                    1 of 2 files passed\n";
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (1, expected, ""));
}

#[test]
fn a_spec_with_no_comments_is_pointed_to_cases() {
    let folder = Folder::new("no-skip");
    for comment in ["#", "//", "--", "(*", ""] {
        folder.write("sum.txt", format!("1 + 2 {comment} expect: val = 3"));
        let run = folder.run("test calc sum.txt");
        assert_eq!(run.status, 1);
        assert!(run.err.contains("--cases FILE"), "{}", run.err);
    }
    folder.write("wrong.java", "int i = ; // expect: E.type = int");
    let run = folder.run("test conversions wrong.java");
    assert!(run.status == 1 && !run.err.contains("--cases"), "{}", run.err);
}

#[test]
fn expectations_inside_tokens_are_pointed_out() {
    let folder = Folder::new("tokens");
    folder
        .write("quoted.pas", "program P; var c: char; begin\nif 'expect: x = 1' = 'a' then end P.");
    let run = folder.run("test minipascal quoted.pas");
    assert!(run.err.contains("line 2 is inside a token, and was not checked"), "{}", run.err);
}
