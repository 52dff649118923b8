//! The ways to write a production, and where its rules start.

use attrgram_syntax::lexer::{Pattern, build};
use attrgram_textbook::definition::SymbolKind;

use crate::common::{assert_inferred, assert_read, definition};

#[test]
fn arrows_alternatives_and_nothing() {
    assert_read(&[
        (
            "A --> a | ε\nA ::= b\n  | ∈\nA –> \nA→epsilon",
            "1) A -> a 2) A -> ε 3) A -> b 4) A -> ε 5) A -> ε 6) A -> ε",
        ),
        ("S -> a {print 1}, S -> b {print 2}", "1) S -> a { print(1) } 2) S -> b { print(2) }"),
        ("S ->\n  a b |\n  c", "1) S -> a b 2) S -> c"),
    ]);
}

#[test]
fn occurrences() {
    assert_read(&[
        (
            "E -> E1 E₂ E_3 E' {E.v = E₁.v + E_2.v + E3.v + E′.v}",
            "1) E -> E1 E2 E3 E' { E.v = E1.v + E2.v + E3.v + E'.v }",
        ),
        ("T' -> a T₁' {T'.v = T'1.v}", "1) T' -> a T'1 { T'.v = T'1.v }"),
        (
            "<e> -> <e>[2] <e>₃ {<e>.v = <e>₂.v + <e>[3].v}",
            "1) <e> -> <e>[2] <e>[3] { <e>.v = <e>[2].v + <e>[3].v }",
        ),
        ("S -> id1 = id₂ {print(id₁.name, id2)}", "1) S -> id1 = id2 { print(id1.name, id2) }"),
        ("a-b1 -> x a-b2  a-b1.n = a-b2.n-1", "1) a-b1 -> x a-b2 { a-b1.n = a-b2.n - 1 }"),
        ("Выр -> Выр₁ и {Выр.зн = Выр₁.зн}", "1) Выр -> Выр1 и { Выр.зн = Выр1.зн }"),
    ]);
    let nonterminals = |text| {
        let symbols = definition(text).symbols.into_iter().filter(|symbol| !symbol.is_terminal());
        symbols.map(|symbol| symbol.name).collect::<Vec<_>>()
    };
    assert_eq!(nonterminals("E1 -> E2 + a\nE1 -> a"), ["E"]);
    assert_eq!(nonterminals("S -> S1\nS1 -> a S2\nS2 -> S'\nS' -> b"), ["S", "S1", "S2", "S'"]);
}

#[test]
fn words_without_blanks() {
    assert_read(&[
        ("S→xxW|aS\nW→SS'\nS'→(S)", "1) S -> x x W 2) S -> a S 3) W -> S S' 4) S' -> ( S )"),
        (
            "S -> 0S1 {S.n = S1.n} | 1 {S.n = 0}",
            "1) S -> 0 S1 { S.n = S1.n } 2) S -> 1 { S.n = 0 }",
        ),
        ("S -> aSb | ab | id", "1) S -> a S b 2) S -> a b 3) S -> id"),
        ("N -> Name ab | a b", "1) N -> 'Name' ab 2) N -> a b"),
        ("e -> e1 + 1", "1) e -> e1 + 1"),
        ("S -> id'='S", "1) S -> id = S"),
    ]);
}

#[test]
fn signs_and_comments() {
    assert_read(&[
        ("# it's a title\nS -> a # b ; '{' // c\n/* S -> d\n*/", "1) S -> a # b ; '{'"),
        (
            "S -> a – b ∗ “c” {print(‘//’, 1 − 2 ∗ 3)} // d",
            "1) S -> a - b * c { print('//', 1 - 2 * 3) }",
        ),
    ]);
}

#[test]
fn where_rules_start() {
    assert_read(&[
        ("S -> a { print 1 }\n  b { print 2 }\n  c", "1) S -> a { print(1) } b { print(2) } c"),
        (
            "S -> while ( { t = 1; S1.i = t }\nS1 ) | a",
            "1) S -> while ( { t = 1; S1.i = t } S1 ) 2) S -> a",
        ),
        (
            "S -> a\tt = 1\nS -> b  print 2\nS -> c\nf(3)",
            "1) S -> a { t = 1 } 2) S -> b { print(2) } 3) S -> c { f(3) }",
        ),
        (
            "S -> id = S1 S.v = 1\nS -> id f(id.name)",
            "1) S -> id = S1 { S.v = 1 } 2) S -> id { f(id.name) }",
        ),
        (
            "S ->   x = y\nS -> for  i := S\nS -> a  if ( S ) S",
            "1) S -> x = y 2) S -> for i := S 3) S -> a if ( S ) S",
        ),
        ("S -> S.S | S . id = S", "1) S -> S '.' S 2) S -> S '.' id = S"),
        (
            "S -> a | b\n  S.v = 1\n | c  S.v = 2 | d  S.v = 3",
            "1) S -> a { S.v = 1 } 2) S -> b { S.v = 1 } 3) S -> c { S.v = 2 } 4) S -> d { S.v = 3 }",
        ),
        ("S -> a | b  print 1", "1) S -> a 2) S -> b { print(1) }"),
        ("S -> a ▷ S.x := 1 ▷ S.y := 2", "1) S -> a { S.x = 1; S.y = 2 }"),
    ]);
}

#[test]
fn labels_and_tables() {
    let texts = [
        "PRODUCTION   SEMANTIC RULES\n----------\n(1) S -> a   S.v = 1\nFigure 5.1: A definition",
        "1. Syntax rule: S -> a\n   Semantic rule: S.v ← 1",
        "• P1: S -> a   Semantic rule: S.v <- 1",
        "- `S -> a` `S.v = 1`",
        "| # | Production | Rules | Note |\n|-|-|-|-|\n| 1 | S &rarr; **a** | S.v = 1 | it is one |",
        "Production | Rules\n---|---\n`S -> a` | —\n| | `S.v = 1`",
    ];
    assert_read(&texts.map(|text| (text, "1) S -> a { S.v = 1 }")));
    assert_read(&[(
        "| P | R |\n|---|---|\n| S -> a \\| b | S.v = 'x' || 'y'<br>print(1) |",
        "1) S -> a { S.v = 'x' || 'y'; print(1) } 2) S -> b { S.v = 'x' || 'y'; print(1) }",
    )]);
}

#[test]
fn declarations() {
    assert_read(&[(
        "%first 1\n%token op /[/*]/ // signs\n%nonassoc <\n%left '+' op\n%right neg\nE -> E < E | E + E | E op E | - E %prec neg",
        "%token op /[/*]/ %nonassoc < %left + op %right neg %first 1 1) E -> E < E 2) E -> E + E 3) E -> E op E 4) E -> - E %prec neg",
    )]);
}

/// Whether a terminal's patterns match all of a text.
fn matches(grammar: &str, terminal: &str, text: &str) -> bool {
    let symbol = definition(grammar).symbols.into_iter().find(|symbol| symbol.name == terminal);
    let SymbolKind::Terminal(patterns) = symbol.unwrap().kind else { panic!("{terminal}") };
    patterns.into_iter().any(|pattern| {
        let automaton = build(&[Pattern::Regex(pattern.regex)]).unwrap();
        automaton.longest(text).is_some_and(|(_, length)| length == text.len())
    })
}

#[test]
fn what_terminals_match() {
    let plain = "S -> ID number Digit letter 'num' word";
    let cases = [
        (plain, "ID", "größe_2", "2"),
        (plain, "number", "2.5", "x"),
        (plain, "Digit", "7", "77"),
        (plain, "letter", "é", "xy"),
        ("S -> id {print(id.val)}", "id", "12", "+"),
        ("S -> const {print(const.value)}", "const", "12", "x"),
        ("S -> digit {print(digit.lexval)}", "digit", "23", "x"),
        ("S -> digit R {print(digit.lexval)}\nR -> S | ε", "digit", "2", "23"),
        ("S -> num . num", "num", "23", "2.3"),
    ];
    for (grammar, terminal, yes, no) in cases {
        assert!(matches(grammar, terminal, yes) && !matches(grammar, terminal, no), "{grammar}");
    }
    assert!(!matches(plain, "num", "1") && !matches(plain, "word", "x"));
}

#[test]
fn the_end_marker() {
    let has_marker = |text| definition(text).end_marker.is_some();
    assert!(has_marker("L -> E n\nE -> a") && has_marker("L -> E $\nE -> a"));
    assert!(
        !has_marker("E -> E + n | a") && !has_marker("L -> E n\nE -> n") && !has_marker("S -> n")
    );
}

#[test]
fn a_lone_rule_has_symbols_without_productions() {
    let text = "A → PQ  P.i = A.i + 2, Q.i = P.val, and A.s = Q.s";
    assert_inferred(&[
        (text, "synthesized: A.s P.val Q.s // inherited: A.i P.i Q.i"),
        (text, "no productions: P Q"),
        ("S -> assign B  S.code = assign.code || B.code", "no productions: assign B"),
    ]);
}
