#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod sums {
    rules! {
        token num = r"[0-9]+" { value: i64 = text.parse()? }

        syn totals: Vec<i64> on Rows;
        syn total: i64 on Row;

        Rows -> Row*  { Rows.totals = Row.total; }
        Row -> minus:"-"? "[" num ** "," "]" {
            let sum: i64 = num.value.iter().sum();
            Row.total = if minus.text.is_some() { -sum } else { sum };
        }
    }
}

assert_eq!(sums::run("[1, 2, 3] [] -[4]")?.totals, [6, 0, -4]);
assert!(sums::run("[1, 2,]").is_err());
Ok::<(), attrgram::Error>(())
}
