#[test]
fn passes() {
let text = "1 +\n6 / (2 - 2)";
let error = attrgram_specs::calc::run(text).unwrap_err();
assert_eq!(error.to_string(), "2:1: division by zero");
assert_eq!(&text[error.diagnostics()[0].span.range()], "6 / (2 - 2)");
eprint!("{}", error.report("sum.calc", text));
}
