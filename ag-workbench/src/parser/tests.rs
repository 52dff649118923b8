//! Soft tokens in random grammars, against the naive lexer.

use attrgram_engine::__private::Parser;
use fastrand::Rng;

use super::naive::{Naive, Pattern, Symbol};

const NONTERMINALS: [&str; 3] = ["S", "A", "B"];

const DECLARATIONS: &str = r#"token id = "[ab]+"; token word = "[abc]+"; token tag = "<[^>]*>";"#;

macro_rules! literal {
    ($text:literal) => {
        Pattern {
            name: stringify!($text),
            length: |text| text.starts_with($text).then_some($text.len()),
        }
    };
}

pub(super) const PATTERNS: &[Pattern] = &[
    literal!("a"),
    literal!("ab"),
    literal!("<"),
    literal!(">"),
    literal!(">>"),
    Pattern { name: "id", length: |text| run_of(&['a', 'b'], text) },
    Pattern { name: "word", length: |text| run_of(&['a', 'b', 'c'], text) },
    Pattern { name: "tag", length: |text| Some(text.strip_prefix('<')?.find('>')? + 2) },
];

/// Texts for each pattern. The long ones cross the places at which the scanner notes dead ends.
const SPELLINGS: [&[&str]; 8] = [
    &["a"],
    &["ab"],
    &["<"],
    &[">"],
    &[">>"],
    &["a", "ab", "b", "abababababababababababababababababab"],
    &["a", "ab", "c", "abababababababababababababababababc"],
    &["<>", "<a>", "<< ab                                  <a>"],
];

fn run_of(letters: &[char], text: &str) -> Option<usize> {
    Some(text.len() - text.trim_start_matches(letters).len())
}

/// `S` is a list, so that texts are long. The first rule of each nonterminal has only tokens, and
/// every token is used.
pub(super) fn random_grammar(rng: &mut Rng) -> Naive {
    let token = |rng: &mut Rng| Symbol::Token(rng.usize(..PATTERNS.len()));
    let [list, first, second] = [0, 1, 2].map(Symbol::Nonterminal);
    let mut rules = vec![(0, vec![]), (0, vec![list, first, token(rng), second])];
    for left in [1, 2] {
        rules.push((left, vec![token(rng)]));
        for _ in 0..rng.usize(1..=2) {
            let length = rng.usize(..=3);
            let symbol =
                |_| if rng.usize(..4) == 0 { [first, second][rng.usize(..2)] } else { token(rng) };
            rules.push((left, (0..length).map(symbol).collect()));
        }
    }
    for unused in (0..PATTERNS.len()).map(Symbol::Token) {
        if rules.iter().all(|(_, right)| !right.contains(&unused)) {
            rules.push((rng.usize(1..=2), vec![unused, token(rng)]));
        }
    }
    let soft = (0..PATTERNS.len()).filter(|&token| token == 1 || rng.bool()).collect();
    Naive { patterns: PATTERNS, soft, rules }
}

pub(super) fn spec(grammar: &Naive) -> String {
    let soft = Vec::from_iter(grammar.soft.iter().map(|&token| PATTERNS[token].name));
    let mut text = format!("{DECLARATIONS}\nsoft {};\n", soft.join(" "));
    for (left, right) in &grammar.rules {
        text += &format!("{} ->", NONTERMINALS[*left]);
        if right.is_empty() {
            text += " %empty";
        }
        for (index, symbol) in right.iter().enumerate() {
            let name = match *symbol {
                Symbol::Token(token) => PATTERNS[token].name,
                Symbol::Nonterminal(nonterminal) => NONTERMINALS[nonterminal],
            };
            text += &format!(" x{index}x:{name}");
        }
        text += " {}\n";
    }
    text
}

/// `None` if the grammar has a conflict.
pub(super) fn load(options: &str, spec: &str) -> Option<&'static Parser> {
    let module = syn::parse_str(&format!("mod random {{ rules! {{ {spec} }} }}")).unwrap();
    let compiled = attrgram_compiler::compile(options.parse().unwrap(), module);
    if compiled.has_errors() {
        return None;
    }
    Some(super::load(compiled.grammar.as_ref()?, compiled.front.as_ref()?))
}

pub(super) fn derive(
    grammar: &Naive,
    symbol: Symbol,
    depth: usize,
    rng: &mut Rng,
    text: &mut String,
) {
    match symbol {
        Symbol::Token(token) => {
            *text += rng.choice(SPELLINGS[token]).unwrap();
            *text += rng.choice([" ", " ", " ", "\r\n", ""]).unwrap();
        }
        Symbol::Nonterminal(left) => {
            let own = Vec::from_iter(grammar.rules.iter().filter(|rule| rule.0 == left));
            let choice = match depth {
                0 => 1,
                1..4 => rng.usize(..own.len()),
                _ => 0,
            };
            for &symbol in &own[choice].1 {
                derive(grammar, symbol, depth + 1, rng, text);
            }
        }
    }
}

#[test]
fn soft_tokens_are_read_as_a_naive_lexer_reads_them() {
    let (mut accepted, mut rejected, mut overruled) = (0, 0, 0);
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let grammar = random_grammar(&mut rng);
        let spec = spec(&grammar);
        let options = ["", "parser = lr1"][rng.usize(..2)];
        let Some(parser) = load(options, &spec) else { continue };
        for _ in 0..30 {
            let mut text = String::new();
            derive(&grammar, Symbol::Nonterminal(0), 0, &mut rng, &mut text);
            if rng.usize(..4) == 0 {
                text.remove(rng.usize(..text.len()));
            }
            let expected = grammar.read(&text);
            let case = format!("seed {seed}, {text:?} in\n{spec}");
            overruled += expected.overruled;
            match parser.parse(&text) {
                Ok(tree) => {
                    let tokens = tree.root().descendants().filter(|node| node.is_token());
                    let found = tokens.map(|token| (token.symbol(), token.span().range()));
                    let tokens = expected.tokens.iter();
                    let wanted =
                        tokens.map(|&(token, start, end)| (PATTERNS[token].name, start..end));
                    assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted), "{case}");
                    assert_eq!(expected.error, None, "{case}");
                    accepted += 1;
                }
                Err(error) => {
                    let found = &error.diagnostics()[0];
                    let Some(start) = expected.error else { panic!("{error}: {case}") };
                    // The end of the input, and an unfinished token, are reported further back.
                    if start < text.len() && found.message.starts_with("unexpected") {
                        assert_eq!(found.span.start, start, "{error}: {case}");
                    }
                    rejected += 1;
                }
            }
        }
    }
    assert!(
        accepted > 200 && rejected > 200 && overruled > 10,
        "{accepted} {rejected} {overruled}"
    );
}
