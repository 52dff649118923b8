#[test]
fn passes() {
use attrgram::Ast;

let sum = Ast::node("+", [Ast::leaf("id", "x"), Ast::leaf("num", 1)]);
assert_eq!(sum.to_string(), "(+ id:x num:1)");
assert_eq!(format!("{sum:#}"), "+\n├── id:x\n└── num:1");
assert_eq!((sum.label(), sum.size(), sum.children()[0].text()), ("+", 3, Some("x")));
}
