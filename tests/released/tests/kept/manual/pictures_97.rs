#[test]
fn passes() {
use attrgram::Ast;
use attrgram_specs::decl;

let tree = decl::parse("real a, b").unwrap();
let annotated = decl::annotate(&tree).unwrap();
let svg = annotated.view().only(["type", "in"]).arrows().to_svg();
assert!(svg.contains("in = real"));

let sum = Ast::node("+", [Ast::leaf("id", "x"), Ast::leaf("num", 1)]);
sum.write_dot(std::io::stdout()).unwrap();
}
