//! Built trees, computed children and forwarding.

use attrgram::{Span, grammar};

#[grammar]
mod sugar {
    rules! {
        token id = r"[a-z]+";

        syn code: String on P, S;
        syn size: usize on P, S = 0, merge |a, b| a + b;
        chain labels: usize on P, S = 0;
        context depth: usize on S = 0;
        collect calls: Vec<&'src str> on P;

        P -> S* { P.code = S.code.join(" "); }
        S -> id as call {
                S.code = format!("{}@{}", id.text, S.depth);
                S.size = 1;
                root->calls += id.text;
                ensure!(id.text != "bad", id, "a bad call");
            }
           | "[" S1 ** "," "]" as block { S.code = S1.code.join(""); }
           | "*" S1 as repeat {
                S1.depth = S.depth + 1;
                S1.labels = S.labels + 1;
                S.code = format!("L{}:{}", S.labels, S1.code);
            }
           | "+" S1 { child W: S = build::repeat(build::block(vec![build::call("step"), S1])); ..W }
           | "(" S1* ")" { child W: S = build::block(S1); ..W }
           | "%" S1 { child W: S = build::block(vec![S1, S1]); ..W }
           | "#" S1 { child W: S = build::repeat(S1); ..W; S.code = format!("{}/{}", W.code, S1.size); }
           | "!" as endless { child W: S = build::endless(); ..W }
    }
}

#[test]
fn a_node_forwards_to_its_computed_child() {
    let output = sugar::run("a +(b +c) %*d").unwrap();
    assert_eq!(output.code, "a@0 L0:step@1b@1L1:step@2c@2 L2:d@1L3:d@1");
    assert_eq!((output.size, output.labels), (7, 4));
    assert_eq!(output.calls, ["a", "step", "b", "step", "c", "d", "d"]);
}

#[test]
fn only_the_copy_reports() {
    assert_eq!(sugar::run("+ + (bad)").unwrap_err().to_string(), "1:6: a bad call");
    assert_eq!(sugar::run("# bad").unwrap_err().to_string(), "1:3: a bad call");
}

#[test]
fn an_original_is_attributed_where_it_is_read() {
    let output = sugar::run("#[a, b]").unwrap();
    assert_eq!((&*output.code, &output.calls[..]), ("L0:a@1b@1/2", &["a", "b"][..]));
}

#[test]
fn views_show_the_computed_nodes() {
    let annotated = sugar::annotate(&sugar::parse("+a").unwrap()).unwrap();
    let describe =
        |node: sugar::node::typed::Node<sugar::node::S>| (node.is_computed(), node.code().clone());
    let nodes: Vec<_> = annotated.nodes().map(describe).collect();
    assert_eq!(nodes.len(), 5);
    assert_eq!((&nodes[0], &nodes[4]), (&(false, "L0:step@1a@1".into()), &(true, "a@1".into())));
    assert!(annotated.to_json().contains("\"computed\": true"));
}

#[test]
fn nested_forwarding_is_linear() {
    let text = "(".repeat(30_000) + "a" + &")".repeat(30_000);
    let work = move || assert_eq!(sugar::run(&text).unwrap().code, "a@0");
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[grammar(limits(nodes = 1000))]
mod doubling {
    rules! {
        syn size: usize on S;

        S -> "." { S.size = 1; }
           | "&" S1 S2 as pair { S.size = S1.size + S2.size; }
           | "%" S1 { child W: S = build::pair(S1, S1); ..W }
    }
}

#[test]
fn trees_that_grow_without_end_are_errors() {
    let error = sugar::run("a !").unwrap_err().to_string();
    assert!(
        error.starts_with("1:3: S.W at 1:3 would nest computed children more than 1000 deep"),
        "{error}"
    );
    assert_eq!(doubling::run("%%%.").unwrap().size, 8);
    // A larger tree may grow further.
    assert_eq!(doubling::run(&("%".to_owned() + &"&.".repeat(1000) + ".")).unwrap().size, 2002);
    let error = doubling::run(&("%".repeat(40) + ".")).unwrap_err().to_string();
    assert!(error.contains("more than 1000 nodes") && error.contains("limits(nodes"), "{error}");
}

#[grammar(parser = none)]
mod made {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        syn val: i64 on S, E;
        syn names: Vec<&'src str> on S;

        S -> (id "=" E) ** "," (":" num)? as list {
            S.val = E.val.iter().sum::<i64>() * num.lexval.unwrap_or(1);
            S.names = id.text;
        }
        E -> num as number { E.val = num.lexval; }
           | "-" E1 as negate { E.val = -E1.val; ensure!(E1.val != 0, E, "minus zero"); }
    }
}

#[test]
fn a_built_tree_is_evaluated_like_a_parsed_one() {
    use made::build;
    let text = "a = -0, b = 7x";
    let list = |first, second| build::list(vec!["a", "b"], vec![first, second], Some("10"));
    let tree = build::tree(text, list(build::negate(build::number("2")), build::number("7")));
    let output = made::evaluate(&tree).unwrap();
    assert_eq!((output.val, output.names), (50, vec!["a", "b"]));
    let tokens = tree.root().descendants().filter(|node| node.is_token());
    assert_eq!(tokens.map(|token| token.text()).collect::<String>(), "a=-2,b=7:10");

    let placed = build::negate(build::number("0")).at(Span::new(4, 6));
    let error = |tree| made::evaluate(&build::tree(text, tree)).unwrap_err().to_string();
    assert_eq!(error(list(placed, build::number("7"))), "1:5: minus zero");
    assert!(error(list(build::number("1"), build::number(&text[12..]))).starts_with("1:13: "));
}

#[test]
fn a_deep_built_tree_needs_no_stack() {
    use made::build;
    let work = || {
        let deep = (0..200_000).fold(build::number("3"), |inner, _| build::negate(inner));
        let tree = build::tree("", build::list(vec!["a"], vec![deep.clone()], None));
        assert_eq!(made::evaluate(&tree).unwrap().val, 3);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_walk_enters_and_leaves_computed_nodes_too() {
    let annotated = sugar::annotate(&sugar::parse("(a)").unwrap()).unwrap();
    let step = |event| match event {
        attrgram::Event::Enter(node) if node.is_computed() && !node.is_token() => "<",
        attrgram::Event::Leave(node) if node.is_computed() && !node.is_token() => ">",
        _ => "",
    };
    assert_eq!(annotated.walk().map(step).collect::<String>(), "<<>>");
}
