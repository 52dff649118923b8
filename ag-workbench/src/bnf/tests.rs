//! Texts with two readings: which one is taken, and what is said of it.

use crate::transform;

/// The productions, and the messages.
fn read(text: &str) -> (String, Vec<String>) {
    let (grammar, diagnostics) = super::read(text);
    let grammar = grammar.unwrap_or_else(|| panic!("{text}\n{diagnostics:?}"));
    let mut shown = String::new();
    let mut previous = None;
    for rule in &grammar.cfg.rules {
        if previous.replace(rule.lhs) == Some(rule.lhs) {
            shown += " | ";
        } else {
            shown += &format!("; {} -> ", grammar.cfg.nonterminals[rule.lhs]);
        }
        shown += &grammar.symbols(&rule.rhs);
    }
    (shown[2..].into(), diagnostics.into_iter().map(|found| found.message).collect())
}

/// Each case is a text, how it is read, and part of a warning, or nothing if it must have none.
/// In both, `; ` before a rule stands for a new line. An empty reading is the text itself.
#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    let mut wrong = vec![];
    for &(text, meant, warning) in cases {
        let meant = if meant.is_empty() { text } else { meant };
        for saved in [
            text.replace("; ", "\n"),
            format!("\u{feff}Title\r\n{}\r\n", text.replace("; ", "\r\n")),
        ] {
            let (found, messages) = read(&saved);
            let is_told = messages.iter().any(|message| message.contains(warning));
            if found != meant || is_told == warning.is_empty() {
                wrong.push(format!("{saved:?}\n  is {found}\n  with {messages:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn unspaced_grammars_are_read() {
    check(&[
        ("S → aA; A → bA | c", "S -> a A; A -> b A | c", ""),
        ("S → aSb | ab", "S -> a S b | a b", ""),
        ("S→0S1|01", "S -> 0 S 1 | 0 1", ""),
        ("S → Aa | bAc | dc | bda; A → d", "S -> A a | b A c | d c | b d a; A -> d", ""),
        ("S → AS | aaaS | ε; A → xyz", "S -> A S | a a a S | ε; A -> x y z", ""),
        ("S → iEtSS' | a; S' → eS | ε; E → b", "S -> i E t S S' | a; S' -> e S | ε; E -> b", ""),
        (
            "E → TE'; E' → +TE' | ε; T → (E) | id",
            "E -> T E'; E' -> + T E' | ε; T -> ( E ) | id",
            "",
        ),
        ("L → idL | num", "L -> id L | num", ""),
        ("S → ifEthenS | a; E → bE | b", "S -> if E then S | a; E -> b E | b", ""),
        ("S → 0S | S1 | ε", "S -> 0 S | S 1 | ε", ""),
        ("S → S1 | 0", "S -> S 1 | 0", "`S1` is taken for the symbols `S 1`"),
        ("S → aS | pq", "S -> a S | p q", "`pq` is taken for the symbols"),
        ("S -> aS | stop", "S -> a S | stop", "`stop` is taken for one terminal"),
        ("S -> iS | dS | id", "S -> i S | d S | id", "`id` is taken for one terminal"),
        ("S -> x ELSE | L; E -> x; L -> E", "S -> x E L S E | L; E -> x; L -> E", "`\"ELSE\"`"),
        ("S -> aA", "", "since `A` has no rules"),
        ("S -> AB; A -> a", "", "since `B` has no rules"),
    ]);
}

#[test]
fn letters_written_together_are_cut_or_doubted() {
    check(&[
        ("S → 0 S 1 | 01", "S -> 0 S 1 | 0 1", "`01` is taken for the symbols `0 1`"),
        ("S → A a | b A c | dc | bda; A → d", "S -> A a | b A c | d c | b d a; A -> d", "`bda`"),
        ("S -> A a | b A c | dc | bda", "", "write `d c` with blanks"),
        ("S -> a S b | ab | id", "", "write `a b` with blanks"),
        ("S -> A B; A -> aa; B -> bb", "", "write `a a` with blanks"),
        ("S -> A A; A -> 01 | 10", "", "write `1 0` with blanks"),
        ("S -> 0 S | 11", "", "write `1 1` with blanks"),
        ("str -> a str b | ab", "", "write `a b` with blanks"),
        ("S -> abcS | d", "S -> a b c S | d", "`abcS` is taken for the symbols"),
        ("S -> pqrS | d", "", "write `p q r S` with blanks"),
        ("expr -> expr1 + x | x", "", "leave out the subscript"),
        ("E -> E_1 + x | x", "", "leave out the subscript"),
    ]);
}

#[test]
fn words_stay_words() {
    check(&[
        ("S -> i S d | f S | id | if | num", "", ""),
        ("S -> if b then S else S | while b do S | a", "", ""),
        ("E -> E == E | E <= E | E ++ | id", "", ""),
        ("N -> 0 | 1 | 2 | 10 | 12", "", ""),
        ("E -> E + 1 | 0 | 10", "", ""),
        ("S -> N V; N -> cat | dog; V -> runs", "", ""),
        ("E -> E PLUS N | E EQ N | ID; N -> Name | NUM", "", ""),
        ("S -> a S b | \"ab\"", "S -> a S b | ab", ""),
    ]);
}

#[test]
fn what_looks_like_epsilon_is_epsilon_where_it_stands_alone() {
    for sign in ["∈", "ɛ", "Є", "€", "є", "Epsilon"] {
        check(&[
            (&format!("S -> a S | {sign}"), "S -> a S | ε", "is taken for ε"),
            (&format!("S→aS|{sign}"), "S -> a S | ε", "is taken for ε"),
        ]);
    }
    for sign in ["ϵ", "𝜀", "λ", "eps", r"\epsilon", "\u{f065}", "ε\u{200b}"] {
        check(&[(&format!("S -> a S | {sign}"), "S -> a S | ε", "")]);
    }
    check(&[
        ("E -> id ∈ id", "", ""),
        ("C -> $ | € | £", "", ""),
        ("R -> ∈ | ⊆", "", ""),
        ("S -> a S | \"€\"", "S -> a S | €", ""),
        ("S -> x ∈ S | ∈", "", "`∈` is taken for a terminal"),
        ("S -> a S | empty", "", "write `ε` for the empty string"),
        ("V -> true | null", "", ""),
    ]);
}

#[test]
fn actions_are_left_out() {
    check(&[
        ("S -> a S {print 1} | b {print 2}", "S -> a S | b", "taken for an action"),
        ("S → aS { print('|') } b | c", "S -> a S b | c", "taken for an action"),
        ("E -> E + n { E.val = E1.val + 1 } | n", "E -> E + n | n", "taken for an action"),
        ("E -> n {\n $$ = $1\n}", "E -> n", "taken for an action"),
        ("S -> a {count++}", "S -> a { count ++ }", "if this is an action"),
        ("S -> a { push(1) }", "S -> a { push ( 1 ) }", "if this is an action"),
        ("E -> n  E.val = 1", "E -> n E . val = 1", "looks like a semantic rule"),
        ("S -> { S } | { } | { id : S } | { print } | print x", "", ""),
        ("S -> {S} | {aS} | E.id = x; E -> x", "S -> { S } | { a S } | E . id = x; E -> x", ""),
    ]);
}

#[test]
fn a_hash_is_a_terminal_where_symbols_follow_it() {
    let terminal = "`#` is taken for a terminal";
    check(&[
        ("E -> E # T", "E -> E \"#\" T", terminal),
        (
            "E -> E # T | T; T -> T & F | F; F -> num",
            "E -> E \"#\" T | T; T -> T & F | F; F -> num",
            terminal,
        ),
        (
            "E -> E#T|T#E|x  # a sum of sorts; T -> y",
            "E -> E \"#\" T | T \"#\" E | x; T -> y",
            terminal,
        ),
        ("E -> E # term; E -> x", "E -> E \"#\" term | x", terminal),
        ("E -> E # T {print 1} | T; T -> x", "E -> E \"#\" T | T; T -> x", terminal),
        ("E -> x + x # x + x", "E -> x + x", "taken for a comment"),
        ("S -> a # b", "S -> a", "taken for a comment"),
        ("E -> E + T | T // E; T -> x", "E -> E + T | T; T -> x", "if `//` is a terminal"),
        ("R -> R | R | a", "", "only `R -> R`"),
        ("# a | b; E -> E + x # a sum; E -> x   # a + b; # E", "E -> E + x | x", ""),
        ("S -> a S // more; S -> # nothing", "S -> a S | ε", ""),
    ]);
}

#[test]
fn ebnf_is_named() {
    for text in [
        r#"E -> T ( "+" T )*"#,
        r#"E -> T ( '+' T ) * ;"#,
        r#"E ::= T { "+" T }"#,
        r#"S -> "if" E [ "else" S ]"#,
        r#"S -> "a"+ b?"#,
        "E -> T ( + | - ) T",
        "L -> id ( , id )*",
        "E -> T { + T }",
        r#"S -> "a" ( "b" "c" )"#,
        "P -> Stmt*",
        "<n> ::= <d> { <d> }",
        "D -> [0-9]",
    ] {
        assert!(read(text).1.iter().any(|message| message.contains("--syntax ebnf")), "{text}");
    }
    check(&[
        ("S -> S S + | S S * | a", "", ""),
        ("R -> R* | (R)* | R+R | a", "R -> R * | ( R ) * | R + R | a", ""),
        ("E -> ( E ) * E | id [ E ] | E ? E : E | id", "", ""),
        ("P -> ( | ) | [ | ]", "", ""),
        (r#"E -> E "+" E | ( E ) | "id""#, "E -> E + E | ( E ) | id", ""),
    ]);
}

#[test]
fn what_a_page_prints_around_rules_is_named() {
    check(&[
        ("S -> a S ∣ b", "S -> a S | b", "only looks like `|`"),
        ("S -> a S / b", "", "write `|` between alternatives"),
        ("E -> E + id / id", "", "write `|` between alternatives"),
        ("D -> 0 | 1 | ... | 9", "", "these dots"),
        ("S -> a  (1)", "S -> a ( 1 )", "a production's number"),
        ("S -> a  -- one letter", "S -> a -- one letter", "write `//` for a comment"),
        ("S -> a A ,; A -> b .", "", "ends each rule"),
        ("E -> E / id; E -> id", "E -> E / id | id", ""),
        ("P -> B .; B -> begin end", "", ""),
    ]);
}

#[test]
fn a_transformed_grammar_quotes_what_would_be_misread() {
    for text in [r#"S -> a S b | "ab""#, r#"S -> a S | "∈""#, r#"S -> a "{" print 1 "}""#] {
        let grammar = super::read(text).0.unwrap();
        let printed = transform::to_bnf(&transform::draft(&grammar).unwrap(), &grammar);
        assert_eq!(read(&printed), (read(text).0, vec![]), "{printed}");
    }
}
