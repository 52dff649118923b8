//! A failure spoils only what reads it.

use crate::lines;

#[attrgram::grammar(workspace)]
mod calc {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse().unwrap() };
        syn val: i64 on E;
        syn depth: usize on E = 1;
        lazy syn inverse: i64 on E = 0;
        left "+";
        left "/" "%";

        E -> E1 "+" E2 { E.val = E1.val + E2.val; E.depth = 1 + E1.depth.max(E2.depth); }
           | E1 "/" E2 { E.val = E1.val.checked_div(E2.val).ok_or("division by zero")?; }
           | E1 "%" E2 { E.val = E1.val % E2.val; }
           | "(" E1 ")" { E.val = E1.val; }
           | num {
               E.val = num.lexval;
               E.inverse = 100_i64.checked_div(E.val).ok_or("no inverse")?;
               ensure!(!num.text.is_empty(), num, "an empty number");
           }
    }
}

fn calc(text: &str) -> calc::Workspace {
    let mut workspace = calc::Workspace::new();
    workspace.set("f", text);
    workspace
}

/// The text and the value of each expression, in pre-order.
fn values(workspace: &calc::Workspace) -> Vec<(String, Option<i64>)> {
    workspace.read(|all| {
        let nodes = all.file("f").unwrap().nodes::<calc::node::E>();
        nodes.map(|node| (node.text().into(), node.val().copied())).collect()
    })
}

#[test]
fn two_failures_are_two_errors() {
    let workspace = calc("(1/0) + (2/0) + 6/2");
    let expected = ["f:1:2: division by zero", "f:1:10: division by zero"];
    assert_eq!(lines(&workspace.diagnostics()), expected);
    for (text, value) in values(&workspace) {
        assert_eq!(value.is_none(), text.contains("/0"), "{text}");
    }
    assert_eq!(workspace.read(|all| all.file("f").unwrap().root().depth().copied()), Some(3));
    assert_eq!(calc::run("(1/0) + (2/0)").unwrap_err().to_string(), "1:2: division by zero");
}

#[test]
fn a_panic_is_one_error() {
    let mut workspace = calc("1 + 7 % 0 + 99999999999999999999");
    let found = lines(&workspace.diagnostics());
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].starts_with("f:1:5: the equation for `E.val` panicked: attempt to calculate"));
    assert!(found[1].starts_with("f:1:13: the equation for `lexval` panicked: "));
    workspace.set("f", "7 % 4");
    assert_eq!(workspace.diagnostics(), []);
    assert_eq!(values(&workspace)[0].1, Some(3));
}

#[test]
fn a_missing_token_fails_in_silence() {
    let workspace = calc("6 / 2 +");
    let found = workspace.diagnostics();
    assert_eq!(Vec::from_iter(found.iter().map(|own| own.code.as_deref())), [Some("syntax")]);
    let values = Vec::from_iter(values(&workspace).into_iter().map(|(_, value)| value));
    assert_eq!(values, [None, Some(3), Some(6), Some(2), None]);

    let (tree, _) = calc::parse_repairing("6 / 2 +");
    let refused = "1:8: this `num` is missing, so it has no `lexval`";
    assert_eq!(calc::evaluate(&tree).unwrap_err().to_string(), refused);
    assert_eq!(calc::evaluate(&calc::parse_repairing("(6 / 2").0).unwrap().val, 3);
}

#[attrgram::grammar(workspace)]
mod parsing {
    rules! {
        token num = "[0-9]+";
        /// Only its failure matters.
        syn val: u8 on E;

        List -> E ++ ","
        E -> "-" num { E.val = num.text.parse()?; }
    }
}

#[test]
fn a_failure_on_the_text_of_a_missing_token_is_silent() {
    let mut workspace = parsing::Workspace::new();
    workspace.set("", "-, -300");
    let expected = ["1:2: missing num", "1:4: number too large to fit in target type"];
    assert_eq!(lines(&workspace.diagnostics()), expected);
}

#[test]
fn a_lazy_attribute_fails_only_when_asked() {
    let workspace = calc("0 + 4");
    let inverses = workspace.read(|all| {
        let nodes = all.file("f").unwrap().nodes::<calc::node::E>();
        Vec::from_iter(nodes.map(|node| node.inverse().copied()))
    });
    assert_eq!(inverses, [Some(0), None, Some(25)]);
    assert_eq!(workspace.diagnostics(), []);
}

#[attrgram::grammar(workspace)]
mod graph {
    use std::collections::{BTreeMap, BTreeSet};

    rules! {
        token id = "[a-z]+";
        token num = "[0-9]+" { value: u8 = text.parse()? };
        syn name: &'src str on Vertex;
        syn edges: Vec<node::Vertex> on Vertex;
        syn table: BTreeMap<&'src str, node::Vertex> on Graph;
        circular syn weights: BTreeSet<u8> on Vertex = BTreeSet::new();
        lazy syn height: usize on Vertex;
        /// Only the tests read it.
        collect users: Vec<&'src str> on Vertex;
        collect total: Vec<u8> on Graph;

        Graph -> Vertex* { Graph.table = Vertex.name.into_iter().zip(Vertex).collect(); }
        Vertex -> id num mark:"!"? (">" id1)* ";" {
            Vertex.name = id.text;
            Vertex.edges = id1.text.iter().map(|name| root->table[name]).collect();
            Vertex.weights = {
                let mut all = BTreeSet::new();
                for next in Vertex.edges {
                    all.extend(next->weights);
                }
                all.insert(num.value);
                all
            };
            Vertex.height = Vertex.edges.iter().map(|next| next->height + 1).max().unwrap_or(0);
            for next in Vertex.edges {
                next->users += id.text;
            }
            root->total += num.value;
            if mark.span.is_some() {
                warning!(id, "height {}", Vertex.height);
            }
        }
    }
}

fn graph(text: &str) -> graph::Workspace {
    let mut workspace = graph::Workspace::new();
    workspace.set("", text);
    workspace
}

/// A vertex has weights unless it reaches one that is too large. Its own are found by a search.
#[test]
fn a_fixed_point_loses_only_what_reaches_a_failure() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(1..9);
        let weights = Vec::from_iter((0..count).map(|_| random.u16(0..300)));
        let mut targets =
            |_| Vec::from_iter((0..random.usize(0..3)).map(|_| random.usize(..count)));
        let edges = Vec::from_iter((0..count).map(&mut targets));
        let name = |vertex: usize| char::from(b'a' + vertex as u8);
        let line = |vertex: usize| {
            let arrows: String = edges[vertex].iter().map(|&to| format!(">{}", name(to))).collect();
            format!("{} {} {arrows};\n", name(vertex), weights[vertex])
        };
        let text: String = (0..count).map(line).collect();
        let search = |from: usize| {
            let mut reached = vec![from];
            for _ in 0..count {
                reached.extend(reached.clone().iter().flat_map(|&vertex| &edges[vertex]));
                reached.sort_unstable();
                reached.dedup();
            }
            reached.iter().map(|&vertex| u8::try_from(weights[vertex]).ok()).collect()
        };
        let workspace = graph(&text);
        let found = workspace.read(|all| {
            let vertices = all.file("").unwrap().nodes::<graph::node::Vertex>();
            Vec::from_iter(vertices.map(|vertex| vertex.weights().cloned()))
        });
        assert_eq!(found, Vec::from_iter((0..count).map(search)), "{text}");
        let too_large = weights.iter().filter(|&&weight| weight > 255).count();
        assert_eq!(workspace.diagnostics().len(), too_large, "{text}");
    }
}

#[test]
fn a_collection_with_a_failed_contributor_has_no_value() {
    let workspace = graph("a 1 >b; b 999;");
    workspace.read(|all| {
        let file = all.file("").unwrap();
        assert_eq!(file.root().total(), None);
        let users = Vec::from_iter(file.nodes::<graph::node::Vertex>().map(|own| own.users()));
        assert_eq!(users, [Some(&vec![]), Some(&vec!["a"])]);
    });
}

#[test]
fn each_cycle_is_reported_once() {
    let workspace = graph("a 1! >b;\nb 1! >a;\nc 1! >c;\nd 1! >e;\ne 1;\nf 1! >a;");
    let found = lines(&workspace.diagnostics());
    assert_eq!(found.len(), 3, "{found:?}");
    assert!(found[0].starts_with("1:1: a value depends on itself: Vertex.height at 1:1, which"));
    assert!(found[1].starts_with("3:1: a value depends on itself"));
    assert_eq!(found[2], "4:1: warning: height 1");
}

#[attrgram::grammar(workspace)]
mod sugar {
    rules! {
        token num = "[0-9]+" { value: u8 = text.parse()? };
        syn val: u32 on E;

        List -> E*
        E -> num as number { E.val = num.value.into(); }
           | "twice" num {
               child Double: E = build::number(num.value.checked_mul(2).ok_or("too large")?.to_string());
               E.val = Double.val;
           }
    }
}

#[test]
fn a_failed_computed_child_leaves_the_others() {
    let mut workspace = sugar::Workspace::new();
    workspace.set("", "twice 200 twice 4 twice 201");
    assert_eq!(lines(&workspace.diagnostics()), ["1:1: too large", "1:19: too large"]);
    workspace.read(|all| {
        let file = all.file("").unwrap();
        let values = file.nodes::<sugar::node::E>().map(|node| node.val().copied());
        assert_eq!(Vec::from_iter(values), [None, Some(8), Some(8), None]);
        assert!(file.view().to_string().contains("val=8"));
    });
}
