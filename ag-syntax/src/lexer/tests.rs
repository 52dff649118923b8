use super::*;
use fastrand::Rng;
use regex::Regex;
use std::collections::BTreeSet;

fn regexes(texts: &[&str]) -> Vec<Pattern> {
    texts.iter().map(|&text| Pattern::Regex(text.into())).collect()
}

fn dfa(texts: &[&str]) -> Dfa {
    build(&regexes(texts)).unwrap()
}

#[test]
fn the_longest_match_wins_and_then_the_earlier_pattern() {
    let mut patterns = ["if", ".", "..."].map(|text| Pattern::Literal(text.into())).to_vec();
    patterns.extend(regexes(&["[a-z]+"]));
    let dfa = build(&patterns).unwrap();
    assert_eq!(dfa.longest("if x"), Some((0, 2)));
    assert_eq!(dfa.longest("iffy"), Some((3, 4)));
    assert_eq!(dfa.longest("..x"), Some((1, 1)));
    assert_eq!(dfa.longest("?"), None);
}

#[test]
fn only_a_lazy_pattern_stops_early() {
    let dfa = dfa(&[r"/\*(?s:.)*?\*/", "a|ab", r"/\*\*/!+"]);
    assert_eq!(dfa.longest("/* a\n**/ b */"), Some((0, 8)));
    assert_eq!(dfa.longest("ab"), Some((1, 2)));
    assert_eq!(dfa.longest("/**/!!"), Some((2, 6)));
}

#[test]
fn a_unicode_identifier_takes_two_states() {
    let dfa = dfa(&[r"[\p{XID_Start}_]\p{XID_Continue}*"]);
    assert_eq!((dfa.next.len(), dfa.class_count), (2, 3));
    assert_eq!(dfa.longest("größe変数1+"), Some((0, 14)));
}

#[test]
fn classes_reach_the_edges_of_unicode() {
    let dfa = dfa(&[r"\x00", r"\u{D7FF}", r"\u{E000}", r"\u{10FFFF}", r"(?-u:\w)", "(?s)."]);
    for (pattern, text) in ["\0", "\u{D7FF}", "\u{E000}", "\u{10FFFF}", "a", "é"].iter().enumerate()
    {
        assert_eq!(dfa.longest(text), Some((pattern, text.len())));
    }
}

#[test]
fn no_patterns_match_nothing() {
    assert_eq!(dfa(&[]).longest("a"), None);
}

#[test]
fn examples_are_readable_and_losers_are_named() {
    let dfa = dfa(&["a", r"\pL\w*", r"\d+\.\d+", r#""[^"]+""#, "while", r"\s+"]);
    assert_eq!(dfa.examples, ["a", "b", "1.1", "\"a\"", "while", " "]);
    assert_eq!(dfa.beaten_by, [None, None, None, None, Some(1), None]);
}

#[test]
fn all_faulty_patterns_are_reported_at_once() {
    let faulty = [
        ("(a", "invalid regular expression: unclosed group"),
        (r"\p{Nope}", "invalid regular expression: Unicode property not found"),
        ("a(?!b)", "look-around"),
        ("^a", "anchors"),
        (r"a\b", "word boundaries"),
        ("a*", "matches the empty string"),
        ("a*?", "matches the empty string"),
        (r"a[^\s\S]", "matches nothing"),
        ("(a|b)*a(a|b){30}", "too large"),
        ("(a{1000}){1000}", "too large"),
        ("a{4000000000}", "too large"),
        ("a(a?){5000}", "too large"),
    ];
    let texts: Vec<&str> = faulty.iter().flat_map(|&(text, _)| ["fine", text]).collect();
    let errors = build(&regexes(&texts)).unwrap_err();
    assert_eq!(errors.len(), faulty.len());
    for (index, (error, (_, expected))) in errors.iter().zip(faulty).enumerate() {
        assert_eq!(error.pattern, 2 * index + 1);
        assert!(error.message.contains(expected) && error.help.is_some(), "{error:?}");
    }
    assert!(build(&[Pattern::Literal(String::new())]).is_err());
}

#[test]
fn patterns_that_are_too_large_together_blame_the_largest() {
    let errors = build(&regexes(&["x", "(a{101})+", "(a{103})+", "y"])).unwrap_err();
    assert_eq!((errors.len(), errors[0].pattern), (1, 2));
}

#[test]
fn a_long_chain_of_states_is_built() {
    assert_eq!(dfa(&["a{9000}"]).next.len(), 9001);
}

fn random_regex(rng: &mut Rng, depth: u8, lazy: bool) -> String {
    if depth == 0 {
        return ["a", "b", "é", "ab", "[ab]", "[^a]", ".", "(?i:É)"][rng.usize(..8)].into();
    }
    let [a, b] = [depth - 1, rng.u8(..depth)].map(|depth| random_regex(rng, depth, lazy));
    let repeat = ["*", "+", "?", "{2}", "{1,3}", "{2,}"][rng.usize(..6)];
    match rng.u8(..4) {
        0 => format!("{a}{b}"),
        1 => format!("{b}{a}"),
        2 => format!("({a}|{b})"),
        _ => format!("({a}){repeat}{}", if lazy && rng.bool() { "?" } else { "" }),
    }
}

fn random_text(rng: &mut Rng) -> String {
    (0..rng.usize(..8)).map(|_| ['a', 'a', 'b', 'b', 'é', '\n'][rng.usize(..6)]).collect()
}

/// The number of states that differ, by Moore's algorithm. The start counts as different.
fn distinct_states(dfa: &Dfa) -> usize {
    let states = 0..dfa.next.len();
    let mut blocks = vec![0; states.len()];
    loop {
        let targets = |s: usize| dfa.next[s].iter().map(|to| to.map(|to| blocks[to])).collect();
        let rows: Vec<(_, _, Vec<_>)> =
            states.clone().map(|s| (s == 0, dfa.accepts[s], targets(s))).collect();
        let finer: Vec<_> =
            rows.iter().map(|row| rows.iter().position(|r| r == row).unwrap()).collect();
        if finer == blocks {
            return BTreeSet::from_iter(blocks).len();
        }
        blocks = finer;
    }
}

#[test]
fn random_patterns_agree_with_the_regex_crate() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let mut texts = Vec::new();
        let mut oracles = Vec::new();
        while texts.len() < 3 {
            let text = random_regex(&mut rng, 3, false);
            let whole = Regex::new(&format!("^(?:{text})$")).unwrap();
            assert_eq!(build(&regexes(&[&text])).is_err(), whole.is_match(""), "{text}");
            if !whole.is_match("") {
                texts.push(Pattern::Regex(text));
                oracles.push(whole);
            }
        }
        let dfa = build(&texts).unwrap();
        assert_eq!(distinct_states(&dfa), dfa.next.len(), "{texts:?}");
        assert!(!dfa.next.iter().flatten().any(|&to| to == Some(0)));
        let winner = |text: &str| oracles.iter().position(|oracle| oracle.is_match(text));
        for (pattern, example) in dfa.examples.iter().enumerate() {
            assert!(oracles[pattern].is_match(example));
            assert_eq!(winner(example), dfa.beaten_by[pattern].or(Some(pattern)));
            assert_eq!(dfa.accepts.contains(&Some(pattern)), dfa.beaten_by[pattern].is_none());
        }
        for text in (0..30).map(|_| random_text(&mut rng)) {
            let expected =
                (1..=text.len()).rev().find_map(|end| Some((winner(text.get(..end)?)?, end)));
            assert_eq!(dfa.longest(&text), expected, "{texts:?} on {text:?}");
        }
    }
}

#[test]
fn random_lazy_patterns_agree_with_the_regex_crate() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let [a, b] = [3, 2].map(|depth| random_regex(&mut rng, depth, true));
        let pattern = format!("{a}.+?{b}");
        let dfa = dfa(&[&pattern]);
        let oracle = Regex::new(&format!("^(?:{pattern})")).unwrap();
        for text in (0..30).map(|_| random_text(&mut rng) + &random_text(&mut rng)) {
            let expected = oracle.find(&text).map(|found| (0, found.end()));
            assert_eq!(dfa.longest(&text), expected, "{pattern} on {text:?}");
        }
    }
}
