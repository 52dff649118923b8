//! Repairs of random texts, against Earley's method.

use attrgram_syntax::earley;

use super::repair;
use crate::{Failure, Grammar, Host, Message, Source, Syntax, Text, read, textbook};

struct Silent;

impl Host for Silent {
    fn bases(&self, _own: &Source) -> Vec<Result<Source, Failure>> {
        Vec::new()
    }

    fn report(&self, _message: Message) {}
}

/// `None` reads it as a definition.
fn grammar(text: &str, syntax: Option<Syntax>) -> Grammar {
    let text = Text { name: "g".into(), text: text.into() };
    match syntax {
        Some(_) => read::grammar(&text, syntax, &Silent).unwrap(),
        None => textbook::grammar(&text, &Silent).unwrap(),
    }
}

/// Checks each repair of texts made of these words, and counts the texts that got none.
fn unrepaired(grammar: &Grammar, words: &str) -> usize {
    let words = Vec::from_iter(words.split(' '));
    let is_sentence = |tokens: &[super::Token]| {
        let terminals = Vec::from_iter(tokens.iter().map(|token| token.terminal));
        earley::parse(&grammar.cfg, &terminals, 1).is_ok()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut count = 0;
    for _ in 0..100 {
        let length = random.usize(..9);
        let text = Vec::from_iter((0..length).map(|_| *random.choice(&words).unwrap())).join(" ");
        if grammar.tokens(&text).is_ok_and(|tokens| is_sentence(&tokens)) {
            continue;
        }
        match repair(grammar, &text) {
            Ok(repaired) => assert!(is_sentence(&repaired.tokens), "{text}"),
            Err(_) => count += 1,
        }
    }
    count
}

#[test]
fn an_lr_grammar_in_any_notation_repairs_every_text_to_a_sentence() {
    let yacc = "%token NUM\n%%\nl : %empty | l e ';' | l error ';' ;\ne : e '+' NUM | NUM ;\n";
    let cases = [
        ("E -> E + T | T\nT -> ( E ) | id", Some(Syntax::Bnf), "id + ( ) é"),
        ("S' -> S $\nS -> ( S ) S | ε", Some(Syntax::Bnf), "( ) $ ?"),
        (
            "list ::= \"[\" item (\",\" item)* \"]\"\nitem ::= [a-zé]",
            Some(Syntax::Ebnf),
            "[ ] , é q ?",
        ),
        (yacc, Some(Syntax::Yacc), "NUM + ; error ?"),
        (
            "L -> E n  print(E.v)\nE -> ( E1 )  E.v = E1.v\nE -> num  E.v = num.val",
            None,
            "12 ( ) n ?",
        ),
    ];
    for (text, syntax, words) in cases {
        assert_eq!(unrepaired(&grammar(text, syntax), words), 0, "{text}");
    }
    let spec = r#"#[grammar] mod m { rules! { token id = "[a-z]+";
        L -> (id ("=" | "+=") id1? ";")* } }"#;
    let spec = read::spec(&Source::new("m.rs".into(), spec), &Silent).unwrap();
    assert_eq!(unrepaired(&spec, "a bc = += ; ?"), 0);
}

#[test]
fn a_repair_under_conflicts_is_a_sentence_too() {
    let cases = [
        "S -> a S a | b S b | c",
        "S -> a S a | b S b | ε",
        "S -> S S | a S b | ε",
        "S -> A | a b\nA -> S | c",
        "S -> a b | c B\nB -> B a",
    ];
    for text in cases {
        unrepaired(&grammar(text, Some(Syntax::Bnf)), "a b c ?");
    }
}
