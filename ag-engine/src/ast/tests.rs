use std::hash::{BuildHasher, RandomState};

use super::Ast;

fn id(name: &str) -> Ast {
    Ast::leaf("id", name)
}

/// A small random tree, and its S-expression put together by recursion.
fn random(rng: &mut fastrand::Rng, depth: usize) -> (Ast, String) {
    let label = ["a", "ab"][rng.usize(..2)];
    if depth == 0 || rng.bool() {
        let text = ["", "b"][rng.usize(..2)];
        return (Ast::leaf(label, text), format!("{label}:{text}"));
    }
    let (children, texts): (Vec<_>, String) = (0..rng.usize(..3))
        .map(|_| random(rng, depth - 1))
        .map(|(child, text)| (child, format!(" {text}")))
        .unzip();
    (Ast::node(label, children), format!("({label}{texts})"))
}

#[test]
fn printing_size_and_equality_agree_with_a_recursive_model() {
    let mut rng = fastrand::Rng::with_seed(1);
    let hasher = RandomState::new();
    for _ in 0..5000 {
        let (a, a_text) = random(&mut rng, 4);
        let (b, b_text) = random(&mut rng, 4);
        assert_eq!(a.to_string(), a_text);
        assert_eq!(a.size(), a_text.matches(['(', ':']).count());
        assert_eq!(a == b, a_text == b_text, "{a} and {b}");
        assert!(a != b || hasher.hash_one(&a) == hasher.hash_one(&b));
    }
}

#[test]
fn a_drawing_has_one_line_a_node() {
    let ast = Ast::node("*", [Ast::node("+", [id("A"), id("B\nC")]), Ast::node("nil", [])]);
    assert_eq!(format!("{ast:#}"), "*\n├── +\n│   ├── id:A\n│   └── id:B\\nC\n└── nil");
}

#[test]
fn reused_subtrees_are_not_unfolded() {
    let doubled = |leaf| (0..200).fold(id(leaf), |ast, _| Ast::node("+", [ast.clone(), ast]));
    assert_eq!(doubled("x").size(), usize::MAX);
    assert!(doubled("x") == doubled("x"));
    assert!(doubled("x") != doubled("y"));
}

#[test]
fn depth_needs_no_stack() {
    const DEPTH: usize = 100_000;
    let check = || {
        let chain = || (0..DEPTH).fold(id("x"), |ast, _| Ast::node("-", [ast]));
        let ast = chain();
        assert!(ast == chain());
        assert_eq!(ast.to_string().len(), 4 * DEPTH + 4);
        assert!(format!("{ast:#}").len() < 150 * DEPTH);
        ast
    };
    let small_stack = || std::thread::Builder::new().stack_size(128 << 10);
    let ast = small_stack().spawn(check).unwrap().join().unwrap();
    small_stack().spawn(|| drop(ast)).unwrap().join().unwrap();
}
