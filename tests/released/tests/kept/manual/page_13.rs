#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
use attrgram_specs::calc;

let tree = calc::parse("23 * 5 + 4$")?;
let page = calc::annotate(&tree)?.to_html();
assert!(page.starts_with("<!DOCTYPE html>"));
Ok::<(), attrgram::Error>(())
}
