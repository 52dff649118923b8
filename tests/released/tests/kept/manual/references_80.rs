#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod number {
    rules! {
        token num = r"[0-9]+" { lexval: u32 = text.parse()? }

        lazy syn inverse: u32 on N;
        syn times(factor: u32): u32 on N;

        N -> num {
            N.inverse = 100_u32.checked_div(num.lexval).ok_or("division by zero")?;
            N.times(factor) = factor * num.lexval;
        }
    }
}

let annotated = number::annotate(&number::parse("0")?)?;
assert_eq!(annotated.root().times(3), Ok(&0));
assert!(annotated.root().inverse().is_err());
Ok::<(), attrgram::Error>(())
}
