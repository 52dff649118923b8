#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
use attrgram_specs::calc::{self, node};

let tree = calc::parse("2 * 3 + 4")?;
let annotated = calc::annotate(&tree)?;
assert_eq!(*annotated.root().val(), 10);

let terms: Vec<_> = annotated.nodes::<node::T>().map(|t| (t.text(), *t.val())).collect();
assert_eq!(terms, [("2 * 3", 6), ("2", 2), ("4", 4)]);

let last = annotated.root().descendants().last().unwrap();
assert_eq!(*annotated.cast::<node::num>(last).unwrap().lexval(), 4);
assert!(annotated.cast::<node::E>(last).is_none());
Ok::<(), attrgram::Error>(())
}
