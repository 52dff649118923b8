#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod loops {
    rules! {
        context in_loop: bool on Stmt = false;

        Program -> Stmt*
        Stmt -> "loop" Block  { Block.in_loop = true; }
              | Block
              | "break"       { ensure!(Stmt.in_loop, Stmt, "`break` outside a loop"); }
        Block -> "{" Stmt* "}"
    }
}

assert!(loops::run("loop { { break } }").is_ok());
let error = loops::run("loop { } { break }").unwrap_err();
assert_eq!(error.to_string(), "1:12: `break` outside a loop");
Ok::<(), attrgram::Error>(())
}
