#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod signed {
    rules! {
        token num = r"[0-9]+" { value: i64 = text.parse()? }

        nonassoc "<";
        left "-";
        right NEG;

        syn val: i64 on E;

        E -> E1 "<" E2         { E.val = i64::from(E1.val < E2.val); }
           | E1 "-" E2         { E.val = E1.val - E2.val; }
           | "-" E1 %prec NEG  { E.val = -E1.val; }
           | num               { E.val = num.value; }
    }
}

assert_eq!(signed::run("-1 - 2 - 3")?.val, -6);
assert!(signed::run("1 < 2 < 3").is_err());
Ok::<(), attrgram::Error>(())
}
