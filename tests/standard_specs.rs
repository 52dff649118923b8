//! The standard specs through the library: their results, their trees and their errors.

use std::fmt::Debug;

use attrgram::Error;
use attrgram_specs::{STANDARD, ast, ast_layered, binary, calc, coercion, decl, while_ast};

/// Checks that there is one diagnostic, what it underlines and part of what it says.
#[track_caller]
fn rejects<'src, T: Debug>(
    run: impl Fn(&'src str) -> Result<T, Error>,
    text: &'src str,
    culprit: &str,
    message: &str,
) {
    let error = run(text).unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("not one diagnostic: {error}") };
    assert_eq!(&text[diagnostic.span.range()], culprit);
    assert!(diagnostic.message.contains(message), "{error}");
    assert!(error.report("input", text).contains(text));
}

#[test]
fn the_table_matches_the_specs() {
    for spec in STANDARD {
        let language = (spec.language)().runnable().unwrap();
        assert_eq!(language.schema.name, spec.name);
        assert!(spec.source.starts_with("use attrgram::grammar;"));
        assert!(language.run(spec.sample, language.schema.outputs[0], &mut |_, _| {}).is_ok());
    }
}

#[test]
fn calc_computes_by_every_entry_point() {
    for (text, val) in [
        ("23 * 5 + 4$", 119),
        ("23*5+4", 119),
        ("10 - 3 - 2", 5),
        ("100 / 5 / 2", 10),
        ("2 * (3 + 4)", 14),
    ] {
        let tree = calc::parse(text).unwrap();
        assert_eq!(calc::run(text).unwrap().val, val);
        assert_eq!(calc::evaluate(&tree).unwrap().val, val);
        assert_eq!(calc::annotate(&tree).unwrap().output().val, val);
    }
}

#[test]
fn calc_reports_arithmetic_errors_at_their_place() {
    rejects(calc::run, "1 + 6 / (2 - 2)", "6 / (2 - 2)", "division by zero");
    rejects(calc::run, "2 * (9223372036854775807 + 1)", "9223372036854775807 + 1", "overflow");
    rejects(calc::run, "1 + 4294967296 * 4294967296", "4294967296 * 4294967296", "overflow");
    for text in ["0 - 9223372036854775807 - 2", "(0 - 9223372036854775807 - 1) / (0 - 1)"] {
        rejects(calc::run, text, text, "overflow");
    }
    rejects(calc::run, "1 + 99999999999999999999", "99999999999999999999", "too large");
}

#[test]
fn calc_reports_syntax_errors_first() {
    rejects(calc::run, "1 + # 2", "#", "#");
    rejects(calc::run, "1 / 0 + * 2", "*", "\"(\"");
    assert!(calc::run("").is_err());
}

#[test]
fn decl_passes_the_type_down() {
    let tree = decl::parse("real id1, id2, id3").unwrap();
    let annotated = decl::annotate(&tree).unwrap();
    let real = decl::Type::Real;
    assert_eq!(annotated.output().symbols, [("id1", real), ("id2", real), ("id3", real)]);
    let inherited: Vec<_> = annotated.nodes::<decl::node::L>().map(|list| *list.r#in()).collect();
    assert_eq!(inherited, [real; 3]);
    assert!(annotated.to_string().contains("└── L  ↓in=real  ↑symbols="));
    assert_eq!(decl::run("int a").unwrap().symbols[0].1.to_string(), "integer");
}

#[test]
fn decl_rejects_a_name_declared_twice() {
    let text = "int a, b, a";
    rejects(decl::run, text, "a", "declared twice");
    let tree = decl::parse(text).unwrap();
    assert_eq!(decl::annotate(&tree).unwrap().diagnostics()[0].column, 11);
}

#[test]
fn coercion_widens_an_integer_that_meets_a_real() {
    let text = "real ni, ba, po; int abc; ni = ba * po - 60 + ni / (abc + 50);";
    assert_eq!(
        coercion::run(text).unwrap().ast.to_string(),
        "(= id:ni (+ (- (* id:ba id:po) (inttoreal num:60)) (/ id:ni (inttoreal (+ id:abc num:50)))))"
    );
    assert_eq!(
        coercion::run("int i; i = 1; real r; r = i;").unwrap().ast.to_string(),
        "(= id:i num:1)\n(= id:r (inttoreal id:i))"
    );
}

#[test]
fn coercion_types_every_expression() {
    let tree = coercion::parse("real r; r = r * (1 + 2);").unwrap();
    let annotated = coercion::annotate(&tree).unwrap();
    let types: Vec<_> =
        annotated.nodes::<coercion::node::E>().map(|e| e.r#type().to_string()).collect();
    assert_eq!(types, ["real", "real", "integer", "integer", "integer", "integer"]);
}

#[test]
fn coercion_reports_each_mistake_once() {
    rejects(coercion::run, "int i; real r; i = r + 1;", "r + 1", "cannot assign a real");
    rejects(coercion::run, "int i; i = j * 1.5;", "j", "not declared");
    rejects(coercion::run, "x = 1; int x;", "x", "not declared");
    rejects(coercion::run, "int i; real i;", "i", "declared twice");
}

#[test]
fn two_grammars_give_one_abstract_tree() {
    let text = "(A + B) * C";
    assert_eq!(ast::parse(text).unwrap().size(), 13);
    assert_eq!(ast_layered::parse(text).unwrap().size(), 18);
    let node = ast::run(text).unwrap().node;
    assert_eq!(node.to_string(), "(* (+ id:A id:B) id:C)");
    assert_eq!(ast_layered::run(text).unwrap().node, node);
}

#[test]
fn precedence_and_recursion_decide_the_grouping() {
    let text = "A + B * C + D";
    assert_eq!(ast::run(text).unwrap().node.to_string(), "(+ (+ id:A (* id:B id:C)) id:D)");
    assert_eq!(ast_layered::run(text).unwrap().node.to_string(), "(+ id:A (+ (* id:B id:C) id:D))");
}

#[test]
fn while_ast_takes_declarations_and_calls() {
    for (body, block) in [
        ("int a;", "(block (declaration type:int id:a))"),
        ("f();", "(block (call id:f))"),
        ("f(); g();", "(block (call id:f) (call id:g))"),
        ("", "(block)"),
    ] {
        let node =
            while_ast::run(&format!("while (leftVar < rightVar) {{ {body} }}")).unwrap().node;
        let expected = format!("(while (cond (comp:< id:leftVar id:rightVar)) {block})");
        assert_eq!(node.to_string(), expected);
    }
    rejects(while_ast::run, "while (a < b) { int a }", "}", "\";\"");
}

#[test]
fn binary_scales_each_bit() {
    for (text, val) in [("1101.01", 13.25), ("1101", 13.0), ("0.001", 0.125)] {
        assert_eq!(binary::run(text).unwrap().val, val);
    }
    let tree = binary::parse("1101.01").unwrap();
    let annotated = binary::annotate(&tree).unwrap();
    let scales: Vec<_> = annotated.nodes::<binary::node::B>().map(|bit| *bit.scale()).collect();
    assert_eq!(scales, [3, 2, 1, 0, -1, -2]);
    rejects(binary::run, "102", "2", "2");
    assert!(binary::run(&"1".repeat(1100)).unwrap_err().to_string().contains("too large"));
}
