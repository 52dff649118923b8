#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod numeral {
    rules! {
        token digit = r"[0-9]" { value: u64 = text.parse()? }

        inh base: u64 on N;
        syn val: u64 on N;

        N -> N1 digit  { ..N1; N.val = N1.val * N.base + digit.value; }
           | digit     { N.val = digit.value; }
    }
}

assert_eq!(numeral::run_with("101", numeral::Input { base: 2 })?.val, 5);
assert_eq!(numeral::run_with("101", numeral::Input { base: 8 })?.val, 65);
Ok::<(), attrgram::Error>(())
}
