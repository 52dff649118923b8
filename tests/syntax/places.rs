//! Parents, the node at an offset, and trivia.

use attrgram::TriviaKind::{Blank, ByteOrderMark, Comment, LineEnd};
use attrgram::{Node, Tree, Trivia, TriviaKind};
use fastrand::Rng;

macro_rules! language {
    ($name:ident, $($option:tt)*) => {
        #[attrgram::grammar($($option)*)]
        mod $name {
            rules! {
                token id = r"\p{Alphabetic}+";
                token string = r#""[^"]*""#;
                skip r"#[^\n]*";
                skip r"//[^\n]*\n";
                skip nested "/*" "*/";

                File -> Items
                Items -> Item*
                Item -> Mark E ";" | "{" (id ("=" E+)?) ** "," "}" | %error ";"
                Mark -> %empty | "!"
                E -> E1 ("+" | "-") T | T
                T -> F
                F -> id | string | "(" E ")"
            }
        }
    };
}

language!(elided,);
language!(linked, evaluator = on_demand, emit = tables);

const COMMENTS: [&str; 6] =
    ["# é /*", "// \"x", "/**/", "/* a /* # b\r\n */ c */", "/*/*/**/*/*/", "#"];

fn expression(random: &mut Rng, depth: usize, tokens: &mut Vec<&'static str>) {
    match random.usize(..if depth == 0 { 2 } else { 4 }) {
        0 => tokens.push(["a", "été", "字"][random.usize(..3)]),
        1 => tokens.push("\" # no /* comment\r\n\""),
        2 => {
            tokens.push("(");
            expression(random, depth - 1, tokens);
            tokens.push(")");
        }
        _ => {
            expression(random, depth - 1, tokens);
            tokens.push(["+", "-"][random.usize(..2)]);
            expression(random, depth - 1, tokens);
        }
    }
}

fn tokens(random: &mut Rng) -> Vec<&'static str> {
    let mut tokens = vec![];
    for _ in 0..random.usize(..4) {
        if random.bool() {
            tokens.extend(random.bool().then_some("!"));
            expression(random, 3, &mut tokens);
            tokens.push(";");
            continue;
        }
        tokens.push("{");
        for index in 0..random.usize(..3) {
            tokens.extend((index > 0).then_some(","));
            tokens.push("key");
            for turn in 0..random.usize(..3) {
                tokens.extend((turn == 0).then_some("="));
                expression(random, 1, &mut tokens);
            }
        }
        tokens.push("}");
    }
    tokens
}

/// The tokens with trivia around them, and the comments in that.
fn spread(random: &mut Rng, tokens: &[&str]) -> (String, Vec<&'static str>) {
    let mut text = String::from(if random.bool() { "\u{feff}" } else { "" });
    let mut comments = vec![];
    for token in tokens.iter().chain([&""]) {
        for _ in 0..random.usize(..4) {
            if random.bool() {
                let blanks = [" ", "\t", "\n", "\r\n", "\r", "\u{a0}", "\u{feff}"];
                text.push_str(blanks[random.usize(..blanks.len())]);
                continue;
            }
            let comment = COMMENTS[random.usize(..COMMENTS.len())];
            comments.push(comment);
            text.push_str(comment);
            if !comment.ends_with('/') {
                text.push_str(["\n", "\r\n", " \r\n"][random.usize(..3)]);
            }
        }
        if text.ends_with(char::is_alphabetic) {
            text.push(' ');
        }
        text.push_str(token);
    }
    (text, comments)
}

/// The text as a formatter would copy it, and all the trivia.
fn rebuild<'src>(tree: &Tree<'src>) -> (String, Vec<Trivia<'src>>) {
    let mut text = String::new();
    let mut all = vec![];
    let mut add = |text: &mut String, pieces: Vec<Trivia<'src>>| {
        for piece in pieces {
            assert_eq!(piece.span.range(), text.len()..text.len() + piece.text.len());
            text.push_str(piece.text);
            all.push(piece);
        }
    };
    for token in tree.root().descendants().filter(Node::is_token) {
        add(&mut text, token.leading_trivia());
        text.push_str(token.text());
        add(&mut text, token.trailing_trivia());
    }
    add(&mut text, tree.end_trivia());
    (text, all)
}

pub fn check_parents(root: Node) {
    assert_eq!(root.parent(), None);
    for node in root.descendants() {
        node.children().for_each(|child| assert_eq!(child.parent(), Some(node), "{child:?}"));
    }
}

fn check(tree: &Tree) {
    check_parents(tree.root());
    let nodes: Vec<Node> = tree.root().descendants().collect();
    for offset in 0..tree.text().len() + 2 {
        let lowest = nodes.iter().rfind(|node| node.span().range().contains(&offset));
        assert_eq!(tree.node_at(offset).as_ref(), lowest, "at {offset} of {:?}", tree.text());
    }
    assert_eq!(rebuild(tree).0, tree.text());
}

#[test]
fn random_texts_are_rebuilt_and_searched_exactly() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let tokens = tokens(&mut random);
        let (text, comments) = spread(&mut random, &tokens);
        for tree in [&*elided::parse(&text).unwrap(), &*linked::parse(&text).unwrap()] {
            check(tree);
            let pieces = rebuild(tree).1;
            let of = |kind| pieces.iter().filter(move |p| p.kind == kind).map(|p| p.text);
            assert_eq!(Vec::from_iter(of(Comment)), comments, "{text:?}");
            assert!(of(LineEnd).all(|end| end == "\n" || end == "\r\n"));
            assert_eq!(of(ByteOrderMark).count(), usize::from(text.starts_with('\u{feff}')));
            assert_eq!(of(TriviaKind::Other).count(), 0);
        }
    }
}

#[test]
fn so_are_texts_with_syntax_errors() {
    let mut recovered = 0;
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let mut tokens = tokens(&mut random);
        for _ in 0..2 {
            let stray = [")", "?", ";", "="][random.usize(..4)];
            tokens.insert(random.usize(..=tokens.len()), stray);
        }
        tokens.push(";");
        let (text, _) = spread(&mut random, &tokens);
        if let (Some(tree), errors) = elided::parse_recovering(&text) {
            recovered += usize::from(!errors.is_empty());
            check(&tree);
            check(&linked::parse_recovering(&text).0.unwrap());
        }
    }
    assert!(recovered > 100, "{recovered}");
}

fn shown<'src>(pieces: Vec<Trivia<'src>>) -> Vec<(TriviaKind, &'src str)> {
    pieces.into_iter().map(|piece| (piece.kind, piece.text)).collect()
}

#[test]
fn a_token_has_the_rest_of_its_line() {
    let tree = elided::parse("\u{feff} a;  # one\r\n// two\r\n\tb; /* 3 */\n\n# end").unwrap();
    let items: Vec<_> = tree.nodes::<elided::node::Item>().collect();
    assert_eq!(shown(items[0].leading_trivia()), [(ByteOrderMark, "\u{feff}"), (Blank, " ")]);
    let after = [(Blank, "  "), (Comment, "# one"), (LineEnd, "\r\n")];
    assert_eq!(shown(items[0].trailing_trivia()), after);
    let before = [(Comment, "// two"), (LineEnd, "\r\n"), (Blank, "\t")];
    assert_eq!(shown(items[1].leading_trivia()), before);
    assert_eq!(shown(tree.end_trivia()), [(LineEnd, "\n"), (Comment, "# end")]);
    assert_eq!(elided::annotate(&tree).unwrap().end_trivia(), tree.end_trivia());
}

#[attrgram::grammar]
mod lines {
    rules! {
        token id = r"[a-z]+";

        Lines -> (id "\n")*
    }
}

#[test]
fn a_token_that_ends_its_line_has_nothing_of_the_next() {
    let tree = lines::parse("a\r\n  b\n").unwrap();
    assert_eq!(shown(tree.node_at(2).unwrap().trailing_trivia()), []);
    assert_eq!(shown(tree.node_at(5).unwrap().leading_trivia()), [(Blank, "  ")]);
    assert_eq!(rebuild(&tree).0, tree.text());
}

/// With recursion this would overflow, and with a walk for each call it would not end.
#[test]
fn every_node_of_a_deep_and_wide_tree_can_be_asked() {
    const SIZE: usize = 30_000;
    let text = format!("{}a{};{}", "(".repeat(SIZE), ")".repeat(SIZE), "b; ".repeat(SIZE));
    let ask = |tree: &Tree| {
        assert_eq!(tree.root().descendants().filter(|node| node.parent().is_none()).count(), 1);
        let blanks = (0..text.len()).filter(|&at| !tree.node_at(at).is_some_and(|n| n.is_token()));
        assert_eq!(blanks.count(), SIZE);
        // `F`, `T` and `E` at each level, and then `Item`, `Items` and `File`.
        assert_eq!(tree.node_at(SIZE).unwrap().ancestors().count(), 3 * (SIZE + 1) + 3);
        assert_eq!(rebuild(tree).0, text);
    };
    std::thread::scope(|scope| {
        let small = std::thread::Builder::new().stack_size(256 << 10);
        let both = || {
            ask(&elided::parse(&text).unwrap());
            ask(&linked::parse(&text).unwrap());
        };
        small.spawn_scoped(scope, both).unwrap();
    });
}
