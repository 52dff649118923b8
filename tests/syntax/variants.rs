//! The fields of variants.

macro_rules! fields {
    ($name:ident, $($option:tt)*) => {
        mod $name {
            #[attrgram::grammar($($option)*)]
            mod spec {
                rules! {
                    token id = r"[a-z]+" { length: usize = text.len() }
                    token num = r"[0-9]+";

                    /// Only the test reads it.
                    syn size: usize on Line, Value = 1;

                    Lines -> Line*
                    Line -> "let" "mut"? (id ("=" Value+)?) ++ "," ";" as bind
                          | "set" (id to:"=" Value1) ** ";" "." as set { Line.size = 2; }
                          | "get" (id "=" Value1) ** ";" "." as get
                          | %error ";"
                    Value -> Atom
                    Atom -> Number
                    Number -> num
                }
            }

            use spec::node::syntax::{Atom, Line, Lines, Number, Value};
            use spec::node::{self, typed::Node};

            fn value<Of>(value: Node<node::Value, Of>) -> String {
                let Value::Atom(atom) = value.syntax();
                let Atom::Number(number) = atom.syntax();
                let Number::Num(num) = number.syntax();
                num.text().into()
            }

            fn show<Of>(root: Node<node::Lines, Of>) -> Vec<String> {
                let Lines::LineList(lines) = root.syntax();
                let line = |line: Node<node::Line, Of>| match line.syntax() {
                    Line::Bind(mutable, names) => {
                        let names = names.into_iter().map(|(id, values)| {
                            (id.text(), values.map(|all| Vec::from_iter(all.into_iter().map(value))))
                        });
                        format!("{:?} {:?}", mutable.map(|m| m.span()), Vec::from_iter(names))
                    }
                    Line::Set(all) => {
                        all.into_iter().map(|(id, to, v)| [id.text(), to.text(), &value(v)].concat()).collect()
                    }
                    Line::Get(all) => all.into_iter().map(|(id, v)| [id.text(), &value(v)].concat()).collect(),
                    Line::ErrorSemi(skipped) => format!("skipped {}", skipped.text()),
                };
                lines.into_iter().map(line).collect()
            }

            #[test]
            fn a_tree_and_its_annotation_have_the_same_fields() {
                let text = "let mut a = 1 2, b; let c; set d = 3; e = 4. get f = 5. get. let 6 7;";
                let tree = spec::parse_recovering(text).0.unwrap();
                let expected = [
                    r#"Some(4..7) [("a", Some(["1", "2"])), ("b", None)]"#,
                    r#"None [("c", None)]"#,
                    "d=3e=4",
                    "f5",
                    "",
                    "skipped let 6 7",
                ];
                assert_eq!(show(tree.typed_root()), expected);
                assert_eq!(show(spec::annotate(&tree).unwrap().root()), expected);
                assert_eq!(tree.nodes::<node::Value>().map(value).collect::<String>(), "12345");
            }

            #[test]
            fn the_fields_of_an_annotated_node_have_attributes() {
                let annotated = spec::annotate(&spec::parse("set abc = 1.").unwrap()).unwrap();
                let Lines::LineList(lines) = annotated.root().syntax();
                let Line::Set(pairs) = lines[0].syntax() else { panic!() };
                assert_eq!((*lines[0].size(), *pairs[0].0.length(), *pairs[0].2.size()), (2, 3, 1));
            }
        }
    };
}

fields!(scheduled,);
fields!(on_demand, evaluator = on_demand, emit = tables);

#[attrgram::grammar(extensible)]
mod base {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        left "+" "-";
        syn val: i64 on E;

        E -> E1 op:("+" | "-") E2 as binary {
                E.val = if op.text == "+" { E1.val + E2.val } else { E1.val - E2.val };
             }
           | num as number { E.val = num.lexval; }
           | "[" E1* "]" as count { E.val = E1.val.len() as i64; }
    }
}

#[attrgram::grammar(extends(base))]
mod extended {
    rules! {
        E -> "twice" "(" E1 ")" { child W: E = build::binary(E1, "+", E1); ..W }
        E -> E1 "-" E2 { child Zero: E = build::number("0"); }
    }
}

#[test]
fn a_choice_is_one_variant_with_one_token() {
    use base::node::syntax::E;
    let tree = base::parse("1 + 2 - 3").unwrap();
    let operator = |e: base::node::typed::TreeNode<base::node::E>| match e.syntax() {
        E::Binary(_, op, _) => Some((op.symbol(), op.text().to_string(), op.span().start)),
        E::Number(_) | E::Count(_) => None,
    };
    let found: Vec<_> = tree.nodes().filter_map(operator).collect();
    assert_eq!(found, [("\"-\"", "-".into(), 6), ("\"+\"", "+".into(), 2)]);
}

#[test]
fn a_choice_that_is_restated_in_part_is_still_one_variant() {
    use extended::node::{self, syntax::E};
    let annotated = extended::annotate(&extended::parse("1 + 2 - 3").unwrap()).unwrap();
    let operator = |e: node::typed::Node<node::E>| match e.syntax() {
        E::Binary(_, op, _, zero) => Some((op.text().to_string(), zero.map(|zero| *zero.val()))),
        E::Number(_) | E::Count(_) | E::TwiceLParenERParen(..) => None,
    };
    let found: Vec<_> = annotated.nodes().filter_map(operator).collect();
    assert_eq!(found, [("-".into(), Some(0)), ("+".into(), None)]);
}

#[test]
fn a_computed_child_is_there_once_the_tree_is_annotated() {
    use extended::node::{self, syntax::E};
    let tree = extended::parse("twice([1 twice(2) 3])").unwrap();
    assert!(matches!(tree.typed_root().syntax(), E::TwiceLParenERParen(_, None)));

    let annotated = extended::annotate(&tree).unwrap();
    let root = annotated.cast::<node::E>(tree.root()).unwrap();
    let E::TwiceLParenERParen(original, Some(sum)) = root.syntax() else { panic!() };
    let E::Binary(left, ..) = sum.syntax() else { panic!() };
    let E::Count(elements) = left.syntax() else { panic!() };
    assert!(original.is_original() && sum.is_computed());
    assert_eq!(Vec::from_iter(elements.iter().map(|e| *e.val())), [1, 4, 3]);
    crate::places::check_parents(*annotated.root());
    assert!(!annotated.node_at(7).unwrap().is_computed());
}

#[attrgram::grammar(parser = none)]
mod unparsed {
    rules! {
        token id = r"[a-z]+";

        Call -> id "(" (key:id "=" Value?) ** "," ")" as call
        Value -> Call as nested
    }
}

#[test]
fn a_built_tree_has_all_of_it() {
    use attrgram::TriviaKind::{Blank, Other};
    use unparsed::build;
    use unparsed::node::syntax::{Call, Value};
    let text = "f <- a, b";
    let inner = build::nested(build::call(String::from("made"), vec![], vec![]));
    let root = build::call(&text[..1], vec![&text[8..], &text[5..6]], vec![None, Some(inner)]);
    let tree = build::tree(text, root);

    let Call::Call(name, arguments) = tree.typed_root().syntax();
    let [(b, None), (a, Some(value))] = arguments[..] else { panic!() };
    let Value::Nested(call) = value.syntax();
    let Call::Call(made, none) = call.syntax();
    assert_eq!([name, b, a, made].map(|id| id.text()), ["f", "b", "a", "made"]);
    assert!(none.is_empty() && made.trailing_trivia().is_empty());

    crate::places::check_parents(tree.root());
    assert_eq!([0, 5, 8, 9].map(|at| tree.node_at(at)), [Some(*name), Some(*a), Some(*b), None]);
    let after = Vec::from_iter(name.trailing_trivia().iter().map(|piece| (piece.kind, piece.text)));
    assert_eq!(after, [(Blank, " "), (Other, "<-"), (Blank, " ")]);
}
