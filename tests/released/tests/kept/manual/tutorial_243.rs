#[attrgram::grammar]
mod expr { rules! {
    token num = r"[0-9]+";
    left "+";
    syn val: i64 on E;
    E -> E1 "+" E2 { E.val = E1.val + E2.val; } | num { E.val = num.text.parse()?; }
} }
fn main() -> Result<(), attrgram::Error> {
    assert_eq!(expr::run("1 + 2")?.val, 3);

    let error = expr::run("1 + + 2").unwrap_err();
    assert_eq!(error.diagnostics()[0].column, 5);
    eprint!("{}", error.report("input", "1 + + 2"));
    Ok(())
}

#[test]
fn passes() {
    crate::passes(main());
}
