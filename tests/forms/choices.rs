//! Choices of tokens, against the same languages written with a production for each token.

use attrgram::{Node, grammar};

fn tokens(root: Node) -> Vec<String> {
    let tokens = root.descendants().filter(Node::is_token);
    tokens.map(|token| format!("{} {} {}", token.symbol(), token.text(), token.span())).collect()
}

#[grammar]
mod spelt_out {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+";
        left "+" "-";
        left "*";
        right "^";

        syn out: String on S, E, Items;

        S -> Items { ..Items } | Items "." { S.out = Items.out + "."; } | Items "!" { S.out = Items.out + "!"; }
        Items -> E { ..E }
           | Items1 "," E { Items.out = Items1.out + " " + &E.out; }
           | Items1 ";" E { Items.out = Items1.out + " " + &E.out; }
        E -> E1 op:"+" E2 { E.out = format!("({} +{} {})", E1.out, op.span, E2.out); }
           | E1 op:"-" E2 { E.out = format!("({} -{} {})", E1.out, op.span, E2.out); }
           | E1 op:"*" E2 { E.out = format!("({} *{} {})", E1.out, op.span, E2.out); }
           | E1 op:"^" E2 { E.out = format!("({} ^{} {})", E1.out, op.span, E2.out); }
           | id { E.out = format!("{}@{}:{}", id.text, id.line, id.column); }
           | num { E.out = format!("{}@{}:{}", num.text, num.line, num.column); }
           | nil:"nil" { E.out = format!("nil@{}:{}", nil.line, nil.column); }
    }
}

macro_rules! chosen {
    ($name:ident, $($option:tt)*) => {
        #[grammar($($option)*)]
        mod $name {
            rules! {
                token id = r"[a-z]+";
                token num = r"[0-9]+";
                left "+" "-";
                left "*";
                right "^";

                syn out: String on S, E;

                S -> E ++ ("," | ";") end:("." | "!")? { S.out = E.out.join(" ") + end.text.unwrap_or(""); }
                E -> E1 op:("+" | "-" | "*" | "^") E2 { E.out = format!("({} {}{} {})", E1.out, op.text, op.span, E2.out); }
                   | atom:(id | num | "nil") { E.out = format!("{}@{}:{}", atom.text, atom.line, atom.column); }
            }
        }

        #[test]
        fn $name() {
            let mut rng = fastrand::Rng::with_seed(1);
            let mut accepted = 0;
            for _ in 0..500 {
                let text = random_text(&mut rng);
                let expected = spelt_out::run(&text).map(|output| output.out).map_err(|e| e.to_string());
                assert_eq!($name::run(&text).map(|output| output.out).ok(), expected.clone().ok(), "{text:?}");
                let Ok(tree) = $name::parse(&text) else { continue };
                assert_eq!(Ok($name::evaluate(&tree).unwrap().out), expected, "{text:?}");
                assert_eq!(tokens(tree.root()), tokens(spelt_out::parse(&text).unwrap().root()));
                accepted += 1;
            }
            assert!((100..500).contains(&accepted));
        }
    };
}

chosen!(coded, emit = code);
chosen!(tables, emit = tables);
chosen!(on_demand, evaluator = on_demand);

fn random_text(rng: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    for _ in 0..rng.usize(1..7) {
        text += rng.choice(["ab", "12", "nil", "\n x", "nils"]).unwrap();
        text += rng.choice(["+", " -", "*", "^ ", ",", ";\n", "."]).unwrap();
    }
    text + rng.choice(["z", "7.", "nil!", ""]).unwrap()
}

#[grammar(extensible)]
mod base {
    rules! {
        token num = r"[0-9]+" { value: i64 = text.parse()? }
        left "+" "-";
        left "*";

        syn val: i64 on S, E;

        S -> E ++ ("," | ";") as all { S.val = E.val.iter().sum(); }
        E -> E1 op:("+" | "-" | "*") E2 as binary {
                let both: (i64, i64) = (E1.val, E2.val);
                E.val = match op.text { "+" => both.0 + both.1, "-" => both.0 - both.1, _ => both.0 * both.1 };
             }
           | word:(num | "none") as atom { E.val = word.text.parse().unwrap_or(0); }
           | "square" "(" E1 ")" { child Plain: E = build::binary(E1, "*", E1); ..Plain }
           | "again" "(" E1 op:("+" | "-") ")" { child Plain: E = build::binary(E1, op, E1); ..Plain }
    }
}

#[grammar(extends(base))]
mod restated {
    rules! {
        E -> E1 "*" E2 { override E.val = E1.val * E2.val % 10; }
           | E1 minus:"-" E2 { if E1.val < E2.val { warning!(minus, "below zero"); } }
           | num { ensure!(num.value < 100, num, "too large"); }
    }
}

#[test]
fn a_constructor_takes_the_text() {
    use base::build::{all, atom, binary, tree};

    let built = tree("", all(vec![binary(atom("7"), "-", atom("none")), atom(String::from("2"))]));
    assert_eq!(base::evaluate(&built).unwrap().val, 9);
    let expected = ["num 7", "\"-\" -", "\"none\" none", "\",\" ,", "num 2"];
    assert_eq!(tokens(built.root()), expected.map(|token| format!("{token} 0..0")));
    assert_eq!(base::run("square(1 + 3); again(5 +), again(5 -)").unwrap().val, 26);
}

#[test]
fn a_restatement_reaches_only_its_member() {
    assert_eq!(restated::run("4 * 4 + 20 - 1").unwrap().val, 25);
    let output = restated::run("1 + 2, 1 - 2, none").unwrap();
    let [warning] = output.warnings() else { panic!("{output:?}") };
    assert_eq!((output.val, warning.column), (2, 10));
    assert_eq!(restated::run("100").unwrap_err().to_string(), "1:1: too large");
}

#[test]
fn a_constructor_finds_the_restated_member() {
    use restated::build::{all, atom, binary, tree};

    assert_eq!(restated::run("square(1 + 3); again(5 +), again(5 -)").unwrap().val, 16);
    let value = |op| {
        let built = tree("", all(vec![binary(atom("7"), op, atom("3")), atom("none")]));
        restated::evaluate(&built).unwrap().val
    };
    assert_eq!(["+", "-", "*"].map(value), [10, 4, 1]);
}

#[grammar]
mod joined {
    rules! {
        syn marks: Vec<&'src str> on S;
        syn name: char on S;

        S -> "a" mark:("!" | "?")* { S.name = 'a'; }
           | "b" mark:("!" | "?")* { S.name = 'b'; }
        S -> first:("b" | "a") mark:("?" | "!")* {
                let start: &'src str = first.text;
                S.marks = [vec![start], mark.text].concat();
                for mark { if mark.index == 2 { warning!(mark, "enough after {start}"); } }
             }
    }
}

#[test]
fn a_choice_joins_its_body_to_each_production_that_it_covers() {
    let output = joined::run("b ! ? !").unwrap();
    assert_eq!((output.name, &output.marks[..]), ('b', &["b", "!", "?", "!"][..]));
    assert_eq!(output.warnings()[0].message, "enough after b");
    assert_eq!(joined::run("a").unwrap().name, 'a');
}

#[test]
fn a_choice_has_a_line_and_a_column() {
    assert_eq!(coded::run("a,\r\n\n  12 *\tnil").unwrap().out, "a@1:1 (12@3:3 *10..11 nil@3:8)");
}

#[test]
fn a_copy_of_a_parsed_node_keeps_its_member() {
    let output = restated::run("square(3 * 4 - 0 + none)").unwrap();
    assert_eq!(output.val, 4);
}
