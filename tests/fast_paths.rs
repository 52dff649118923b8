//! The coded parser and the evaluator without a tree give what the tables and a tree give.
//!
//! The public entry points fall back to the slow ways, which would hide a fast one that always gave
//! up. So these tests call the fast ones themselves.

use fastrand::Rng;

/// Declares a spec in both forms, and `check`, which says whether a text is a sentence.
macro_rules! forms {
    ($name:ident { $($item:tt)* }) => {
        mod $name {
            forms!(@one code code { $($item)* });
            forms!(@one tables tables { $($item)* });

            pub fn check(text: &str) -> bool {
                let tree = tables::parse(text);
                let drawn = tree.as_ref().ok().map(|tree| super::spans(tree.root()));
                assert_eq!(code::fast_tree(text), drawn, "on {text:?}");
                let output = tree.and_then(|tree| tables::evaluate(&tree));
                let expected = output.as_ref().ok().map(|output| output.out.clone());
                assert_eq!(code::fast_output(text), expected, "on {text:?}");
                assert_eq!(tables::fast_output(text), expected, "on {text:?}");
                assert_eq!(format!("{:?}", code::run(text)), format!("{output:?}"), "on {text:?}");
                drawn.is_some()
            }
        }
    };
    (@one $name:ident $form:ident { $($item:tt)* }) => {
        #[attrgram::grammar(emit = $form)]
        pub mod $name {
            $($item)*

            #[allow(dead_code)]
            pub fn fast_tree(text: &str) -> Option<Vec<String>> {
                __grammar::parse(text).map(|tree| crate::spans(tree.root()))
            }

            pub fn fast_output(text: &str) -> Option<String> {
                __grammar::run(text).map(|((out,), _)| out)
            }
        }
    };
}

fn spans(root: attrgram::Node) -> Vec<String> {
    root.descendants().map(|node| format!("{} {:?}", node.symbol(), node.span())).collect()
}

/// How many of some random texts are sentences.
fn sentences(pieces: &[&str], longest: usize, check: fn(&str) -> bool) -> usize {
    let mut rng = Rng::with_seed(1965);
    let mut text =
        || (0..rng.usize(..=longest)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
    (0..8000).map(|_| text()).filter(|text: &String| check(text)).count()
}

forms!(tokens {
    rules! {
        token word = r"[\p{L}_][\p{L}0-9_]*";
        token number = r"[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?";
        token string = r#""([^"\\]|\\.)*""#;
        token ruler = r"(-=){20}";
        skip r"//[^\n]*";
        skip r"/\*([^*]|\*+[^*/])*\*+/";
        skip nested "(*" "*)";

        syn out: String on S, T;

        S -> T*                { S.out = T.out.join("|"); }
        T -> word              { T.out = format!("word {}", word.text); }
           | number            { T.out = format!("number {}", number.text); }
           | string            { T.out = format!("string {}", string.text); }
           | ruler             { T.out = "ruler".into(); }
           | t:"if"            { T.out = format!("if {:?}", t.span); }
           | "iff"             { T.out = "iff".into(); }
           | "é"               { T.out = "accent".into(); }
           | "\n"              { T.out = "line".into(); }
           | "."  { T.out = "dot".into(); }
           | ".." { T.out = "dots".into(); }
           | "/"  { T.out = "slash".into(); }
           | "*"  { T.out = "star".into(); }
           | "("  { T.out = "open".into(); }
           | ")"  { T.out = "close".into(); }
           | "-"  { T.out = "minus".into(); }
           | "="  { T.out = "equals".into(); }
    }
});

#[test]
fn the_lexers_agree() {
    let ruler = "-=".repeat(10);
    let pieces = [
        "i",
        "f",
        "e",
        "é",
        "語",
        "1",
        ".",
        "-",
        "\"",
        "\\",
        "/",
        "*",
        "(",
        ")",
        " ",
        "\r\n",
        "\u{a0}",
        "\u{feff}",
        &ruler,
        "a long\trun",
    ];
    assert!(sentences(&pieces, 9, tokens::check) > 2000);
}

#[test]
fn a_coded_lexer_gives_up_before_it_turns_quadratic() {
    let text = "/* ".repeat(20_000);
    assert!(tokens::code::fast_tree(&text).is_none());
    assert_eq!(tokens::code::run(&text).unwrap().out.matches("slash|star").count(), 20_000);
}

forms!(spans {
    rules! {
        token n = r"[0-9]+" { value: u8 = text.parse()? }
        nonassoc "<";
        left "+";
        right "^";

        syn out: String on S, E, Gap;

        S -> Gap1 E ** "," (";" Gap2 n?)? Gap3 {
            S.out = format!("{:?}", (S.span, Gap1.out, E.out, Gap2.out, n.text, Gap3.span));
            for E { if E.index == 1 { warning!(E, "second") } }
        }
        E -> E1 "<" E2    { E.out = format!("({}<{})", E1.out, E2.out); }
           | E1 "+" E2    { E.out = format!("({}+{})", E1.out, E2.text); }
           | E1 "^" E2    { E.out = format!("({:?}^{})", E.span, E2.out); }
           | "(" E1 ")"   { E.out = E1.out; }
           | n            { E.out = n.value.to_string(); }
        Gap -> %empty     { Gap.out = format!("{:?}", Gap.span); }
    }
});

#[test]
fn the_parsers_agree_on_precedence_options_and_empty_nodes() {
    let pieces = ["1", "2 ", " 3", "1 +", "2<", "3^", "4,", "(", ")", "(5)", ";", " "];
    assert!(sentences(&pieces, 6, spans::check) > 1000);
}

forms!(calls {
    rules! {
        left END;
        left GO_ON;

        syn out: String on Block, Stat, Prefix, Call;

        Block -> Stat*               { Block.out = Stat.out.join(";"); }
        Stat -> Call %prec END
        Prefix -> "f"                { Prefix.out = "f".into(); }
                | "(" Prefix1 ")"    { Prefix.out = format!("({})", Prefix1.out); }
                | Call %prec GO_ON
        Call -> Prefix1 "(" Prefix2? ")" {
            Call.out = format!("{}[{}]", Prefix1.out, Prefix2.out.unwrap_or_default());
        }
    }
});

#[test]
fn the_parsers_agree_on_a_choice_between_reductions() {
    assert!(sentences(&["f", "f()", "(", ")", "()", "(f)"], 6, calls::check) > 1000);
    assert_eq!(calls::code::run("f()(f)()").unwrap().out, "f[][f][]");
    assert_eq!(calls::tables::run("f()f(f)").unwrap().out, "f[];f[f]");
}

/// Declares a spec whose records are linked, with lists of one shape and groups in groups.
macro_rules! linked {
    ($name:ident, $form:ident) => {
        #[attrgram::grammar(emit = $form, evaluator = on_demand)]
        mod $name {
            rules! {
                token n = r"[0-9]";
                syn length: usize on S;

                S -> A1* ("[" (B ("!" | "?")?)* "]")* (";" A2*)? { S.length = S.text.len(); }
                A -> n | "(" B ** "," ")" | "<" n1 n2 n3 n4 A1 ">"
                B -> A | "-" A? "-"
            }

            pub fn fast(text: &str) -> Option<__rt::Tree<'_>> {
                match stringify!($form) {
                    "code" => __grammar::parse(text),
                    _ => __grammar::PARSER.parse(text).ok(),
                }
            }

            #[allow(dead_code)]
            pub fn repairing(text: &str) -> (__rt::Tree<'_>, Vec<attrgram::Diagnostic>) {
                __grammar::PARSER.parse_repairing(text)
            }
        }
    };
}

linked!(linked_code, code);
linked!(linked_tables, tables);

#[test]
fn links_written_while_parsing_are_those_of_a_walk() {
    use attrgram::__private::Tree;

    fn check(text: &str) -> bool {
        let words = |tree: Tree| tree.__records.words.clone();
        let (walked, errors) = linked_tables::repairing(text);
        let expected = errors.is_empty().then(|| words(walked));
        assert_eq!(linked_tables::fast(text).map(words), expected, "on {text:?}");
        assert_eq!(linked_code::fast(text).map(words), expected, "on {text:?}");
        expected.is_some()
    }
    let pieces = ["1", "2", "(", ")", "(3,--)", "[", "]", "[4!-5-]", "[]", ";", "<12345>", " "];
    assert!(sentences(&pieces, 5, check) > 1000);
}
