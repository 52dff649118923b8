#[test]
fn passes() {
#[attrgram::grammar]
mod places {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+";

        syn assignable: bool on E = false;

        Stmt -> E1 "=" E2  { ensure!(E1.assignable, E1, "cannot assign to `{}`", E1.text); }
        E -> id            { E.assignable = true; }
           | "(" E1 ")"    { ..E1 }
           | "-" E1
           | num
    }
}

assert!(places::run("(x) = 1").is_ok());
assert_eq!(places::run("-x = 1").unwrap_err().to_string(), "1:1: cannot assign to `-x`");
}
