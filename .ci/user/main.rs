//! A user's program, which extends a spec of the library beside it.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs)]

#[attrgram::grammar(extends(user::constants))]
mod twice {
    rules! {
        E -> "twice" "(" E1 ")" { child Plain: E = build::sum(E1, E1); ..Plain }
    }
}

fn main() -> Result<(), attrgram::Error> {
    assert_eq!(user::sums::run("1 + 2")?.val, 3);
    assert_eq!(user::constants::run("a = b + 1; b = 2;")?.values, [3, 2]);
    assert_eq!(twice::run("a = twice(b + 1); b = 20;")?.values, [42, 20]);
    assert!(twice::run("a = twice(c);").is_err());
    Ok(())
}
