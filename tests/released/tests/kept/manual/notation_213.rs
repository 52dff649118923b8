#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod range {
    rules! {
        token num = r"[0-9]+" { value: u8 = text.parse()? }

        syn length: i32 on Range;

        Range -> low:num ".." high:num {
            let width: i32 = i32::from(high.value) - i32::from(low.value);
            Range.length = width.max(0);
            ensure!(width >= 0, high, "the end is {} before the start", -width);
            if width == 0 {
                warning!(Range, "`{}` is empty", Range.text);
            }
        }
    }
}

assert_eq!(range::run("3..8")?.length, 5);
assert_eq!(range::run("3..3")?.warnings()[0].message, "`3..3` is empty");
assert_eq!(range::run("8..3").unwrap_err().to_string(), "1:4: the end is 5 before the start");
assert!(range::run("3..256").unwrap_err().to_string().contains("too large"));
Ok::<(), attrgram::Error>(())
}
