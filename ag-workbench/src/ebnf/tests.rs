//! What each form of EBNF is lowered to.

use fastrand::Rng;

use super::chars::{self, Chars};

/// The productions, and the messages.
#[track_caller]
fn read(text: &str) -> (String, String) {
    let (grammar, diagnostics) = super::read(text);
    let rules = grammar.map(|grammar| {
        Vec::from_iter((0..grammar.cfg.rules.len()).map(|rule| grammar.rule(rule))).join("; ")
    });
    let messages = Vec::from_iter(diagnostics.into_iter().map(|diagnostic| diagnostic.message));
    (rules.unwrap_or_default().replace('"', "'"), messages.join("\n"))
}

#[test]
fn the_styles_agree() {
    let wanted = "s -> s_opt item s_list; item -> 'x'; s_opt -> '-'; s_opt -> ε; \
                  s_list -> ',' item s_list; s_list -> ε";
    let texts = [
        "s ::= '-'? item (',' item)*\nitem ::= #x78",
        "[1] s ::= '-'? item /* c */\n ( ',' item )* [ wfc: A b ]\n[2a] item ::= [x]",
        "s = ['-'], item, {',', item}; item = 'x';",
        "s = (/ '-' /), item, (: ',', item :). (* a (* b *) *) item = 'x'.",
        "\u{feff}Bob's title\r\n\r\ns = [\"-\"] item {\",\" item} .\r\nitem = `x` .\r\n",
        "1. <s> ::= [\"-\"] <item> { \",\" <item> }\n2. <item> ::= “x”",
        "s ::= ’-’? item (’,’ item)*\nRules for terminals\n\n[2s] item ::= 'x'",
        "s\n  : [ '-' ] item { ',' item }\n  ;\nitem : 'x' ;",
    ];
    for text in texts {
        assert_eq!(read(text), (wanted.into(), String::new()), "{text}");
    }
}

#[test]
fn each_form_is_lowered_exactly() {
    let cases = [
        ("s ::= A+", "s -> 'A' s_list; s_list -> 'A' s_list; s_list -> ε"),
        ("s = {[ID]}-;", "s -> s_list; s_list -> ID s_list; s_list -> ε"),
        ("s = 3 * 'a', 0 * 'b' | ;", "s -> 'a' 'a' 'a'; s -> ε"),
        ("a b = c d, c d; c d = '1';", "<a b> -> <c d> <c d>; <c d> -> '1'"),
        ("s ::= [a-z] - ('e' | v)\nv ::= [x-z]", "s -> [a-df-w]; v -> [x-z]"),
        ("s ::= [a-c] 'b'", "s -> s_char 'b'; s_char -> [ac]; s_char -> 'b'"),
        ("s ::= [^\"] | [\"]", "s -> [^']; s -> '\\''"),
        ("s = 'a' | ... | 'z' | '0'..'9';", "s -> [a-z]; s -> [0-9]"),
        ("s ::= [else-part]\nelse-part ::= '\\'", "s -> else-part; s -> ε; else-part -> '\\\\'"),
        ("s = [ ']' ] | \"\"\"\" .", "s -> ']'; s -> ε; s -> '\\''"),
        ("E = ID E' . E' = ε .", "E -> ID E'; E' -> ε"),
    ];
    for (text, wanted) in cases {
        assert_eq!(read(text).0, wanted, "{text}");
    }
}

#[test]
fn what_is_not_kept_exactly_or_is_wrong_is_said() {
    let cases = [
        ("s ::= [a-z]+ - 'if'", "exception is left out"),
        ("s = ? any character ?;", "this is prose"),
        ("s ::= '\\n'", "read as in C"),
        ("s ::= s + 'a' | 'b'", "this repeats"),
        ("s ::= nmae", "`nmae`"),
        ("d = '0'; n = d, d;", "`n` is taken for the start symbol"),
        ("s ::= ('a' | 'b'", "no closing `)`"),
        ("s ::= 'a' & 'b'", "goes in quotes"),
        ("s ::= [z-a]", "runs backwards"),
        ("s = 99999999999 * 'a';", "copies"),
        (&format!("s ::= {}", "(".repeat(100_000)), "nested"),
    ];
    for (text, part) in cases {
        assert!(read(text).1.contains(part), "{part}: {:?}", read(text));
    }
}

#[test]
fn the_deepest_expression_and_long_chains_fit_a_small_stack() {
    let deep = format!("s = {}'a'{};", "2 * {'b', ".repeat(64), "}+ - 'c' | 'd'".repeat(64));
    let chain = String::from_iter((0..3_000).map(|id| format!("n{id} ::= n{} - 'a'\n", id + 1)));
    let run = move || [deep, chain].iter().all(|text| !read(text).0.is_empty());
    assert!(std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap());
}

#[test]
fn each_character_is_in_the_part_of_its_classes() {
    let has = |class: &Chars, c: char| {
        class.iter().any(|range| (range.start()..=range.end()).contains(&c))
    };
    let letters = ['\0', '-', 'a', 'b', 'c', 'e', '\u{d7ff}', '\u{e000}', char::MAX];
    let rng = &mut Rng::with_seed(0);
    for _ in 0..200 {
        let mut letter = || rng.choice(letters).unwrap();
        let classes = [(); 3].map(|()| chars::between(letter(), letter()));
        let parts = chars::partition(&classes);
        for c in letters.into_iter().chain(['d', 'é']) {
            let wanted = Vec::from_iter((0..3).filter(|&class| has(&classes[class], c)));
            let found =
                parts.iter().filter(|(part, _)| has(part, c)).flat_map(|(_, owners)| owners);
            assert_eq!(Vec::from_iter(found.copied()), wanted);
        }
    }
}
