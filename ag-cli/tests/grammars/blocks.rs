//! A spec whose tokens depend on its parser.

#[attrgram::grammar(ignore_case)]
mod blocks {
    rules! {
        token id = r"[a-z]+";
        skip r"\[\[" then crate::long_comment;
        soft "if";

        Stmt -> id "=" id1 %newline
              | "if" id ":" %newline %indent Stmt1 %dedent
    }
}
