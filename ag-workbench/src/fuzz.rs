//! Damaged BNF, yacc and EBNF through their readers, and what those accept through the rest of the workbench.

#[path = "../../tests/fuzzing/mod.rs"]
mod fuzzing;

use std::io::sink;

use attrgram_engine::__private::render_all;
use attrgram_engine::Diagnostic;
use attrgram_syntax::earley;
use attrgram_syntax::left_corner::LeftCorners;
use attrgram_syntax::left_parse::{Stop, mirror};
use attrgram_syntax::ll;
use attrgram_syntax::lr::{Cfg, Sets, Sym};
use fastrand::Rng;

use crate::class::Class;
use crate::grammar::Grammar;
use crate::parsers::{Trace, backtrack, predictive, shift_reduce};
use crate::show::{automaton, columns, conflicts, json, tables, trees::Parsed};
use crate::{bnf, ebnf, scaffold, transform, yacc};

const GRAMMARS: [&str; 13] = [
    "S' -> S $\nS → aSb | ab | 0A1 {print 1}\nA → AA | idA | ∈",
    "0. Z -> E\nE -> E # T | T { E.v = T.v }  # sum\nT -> ( 'x' | [ y ] )* | 01",
    "S' -> S\nS -> S a | A ∣ €\nA -> b | ... | z",
    include_str!("../../ag-cli/tests/grammars/ll1_epsilon.bnf"),
    include_str!("../../ag-cli/tests/grammars/dangling_else.bnf"),
    include_str!("../../ag-cli/tests/grammars/hidden_left.bnf"),
    include_str!("../../ag-cli/tests/grammars/indirect_left.bnf"),
    include_str!("../../ag-cli/tests/grammars/lr1_not_lalr.bnf"),
    "\u{feff}Lecture 3: Knuth's grammar\r\n\r\nE→E+T|T\r\nT→(E)|id|\r\n",
    "1. E ::= E \"+\" T\n2. E ::= T\n3) T ::= '(' E ')'\n(4) T ::= id\n5. T ::= %empty",
    "# comment\nE -> E + T // sum\n\t| T ;\n/* and\nnow */ T -> (E) # in brackets\n | epsilon\n ;",
    "<a list> ::= <a list>, x | E'\nE' ::= x:=y | ⟨b-c⟩ z\n⟨b-c⟩ ::= “q” | `r` E' | λ",
    "L -> L ; S | S\nS -> x ; | \"\\n\" S | \"\\u{1b}\" | \"S\" | '\"' | # | < L >",
];
const EXTRA: &str = "-> ::= → | ; ε %empty epsilon eps λ S' E'' E1 A1 aA <S> <x> <E>' \"\" \"E\" \"E'\" \
                     \"aE\" \"|\" \"->\" \"//\" \"ε\" '\\\\' $ ⊣ • . 1. (2) /* */ // # _ as root Self fn é 語 ² ";

const YACC: [&str; 3] = [
    include_str!("../../ag-cli/tests/grammars/statements.y"),
    include_str!("../../ag-cli/tests/grammars/awkward.yy"),
    "%nonassoc '<'\n%precedence A\n%%\ne: e '<' e | a | b {} {} A\na: A\nb: A %prec '<' | ;",
];
const YACC_EXTRA: &str = "%% %{ %} { } %token %left %right %nonassoc %precedence %prec %start %nterm \
                          %empty error YYEOF 0 <t> [n] _(\"a\") '\\x41' '' \"\" : | ; /* */ // R\"( %?{ ";
const EBNF: [&str; 3] = [
    include_str!("../../ag-cli/tests/grammars/w3c.ebnf"),
    include_str!("../../ag-cli/tests/grammars/iso.ebnf"),
    "s = [a] {b | \"c\" s} .\na = \"0\" … \"9\" | ? x ? .\n<b c> = (/ 2 * a /) - \"1\" | `\\` .",
];
const EBNF_EXTRA: &str = "::= = ; . , | ? * + - ( ) [ ] { } (* *) /* */ [a-z] [^#x0-#x10FFFF] #x41 #xD800 \
                          [12] [wfc:x] 3 \"\" \"\\n\" '\\' … <a> ε (: :) a' ";

/// The terminals of a random derivation, which is cut off if it grows long.
pub fn sentence(rng: &mut Rng, cfg: &Cfg) -> Vec<usize> {
    let mut pending = vec![Sym::Nonterminal(cfg.start)];
    let mut terminals = vec![];
    for _ in 0..25 {
        match pending.pop() {
            Some(Sym::Terminal(terminal)) => terminals.push(terminal),
            Some(Sym::Nonterminal(lhs)) => {
                let rules = Vec::from_iter(cfg.rules.iter().filter(|rule| rule.lhs == lhs));
                pending.extend(rng.choice(rules).iter().flat_map(|rule| rule.rhs.iter().rev()));
            }
            None => break,
        }
    }
    terminals
}

/// Whether a grammar derives the terminals with these texts, unless the parser gives up.
fn accepts(grammar: &Grammar, texts: &[&str]) -> Option<bool> {
    let texts = match (grammar.end_marker(), texts.split_last()) {
        (None, _) => texts,
        (Some(marker), Some((last, before))) if marker == *last => before,
        _ => return Some(false),
    };
    let number = |text: &&str| grammar.texts.iter().position(|known| known == text);
    let input: Option<Vec<_>> = texts.iter().map(number).chain([Some(grammar.cfg.end())]).collect();
    match input.map(|input| earley::parse(&grammar.cfg, &input, 1)) {
        Some(Err(Stop::GaveUp(_))) => None,
        parsed => Some(matches!(parsed, Some(Ok(_)))),
    }
}

fn tabulate_and_parse(grammar: &Grammar, text: &str) {
    let cfg = &grammar.cfg;
    let out = &mut sink();
    let table = ll::Table::new(cfg);
    let sets = Sets::new(cfg);
    tables::write_sets(grammar, &sets, out).unwrap();
    tables::write_ll(grammar, &table, out).unwrap();
    json::ll(grammar, &table);
    let is_ll = conflicts::of_ll(grammar, &table).is_empty();
    let mut usable = vec![];
    for class in Class::ALL {
        let Some(Ok(lr)) = class.lr_tables(&grammar.lr_cfg()) else { continue };
        tables::write_lr(grammar, &lr, class, out).unwrap();
        automaton::write_dot(grammar, &lr, class, out).unwrap();
        json::lr(grammar, &lr, class);
        // Precedence takes trees away, and Earley's method knows nothing of it.
        let is_exact =
            conflicts::of_lr(grammar, &lr, class).is_empty() && lr.deciding_rules.is_empty();
        usable.extend(is_exact.then_some(lr));
    }

    let Ok(tokens) = &grammar.lexer.split(text, cfg.end()) else { return };
    let input = &Vec::from_iter(tokens.iter().map(|token| token.terminal));
    let general = earley::parse(cfg, input, 3);
    let trace = &mut Trace::of(grammar);
    let mut results = Vec::from_iter(
        usable
            .iter()
            .map(|lr| shift_reduce::parse(cfg, lr, input, trace).map(|tree| grammar.rooted(tree))),
    );
    results.extend(is_ll.then(|| predictive::parse(cfg, &table, input, trace)));
    if LeftCorners::new(cfg).cycle(sets.reachable.iter()).is_none() {
        results.push(backtrack::parse(cfg, input, 500, trace));
    }
    columns(&trace.rows, &[], out).unwrap();
    for result in results {
        match (result, &general) {
            (Ok(tree), Ok(trees)) => assert!(trees.len() == 3 || trees.contains(&tree)),
            (Err(Stop::Rejected(ours, _)), Err(Stop::Rejected(theirs, _))) => {
                assert_eq!(ours, *theirs)
            }
            (Err(Stop::GaveUp(_)), _) | (_, Err(Stop::GaveUp(_))) => {}
            (result, _) => panic!("the parsers disagree\non {text:?}: {result:?} and {general:?}"),
        }
    }
    let parsed = Parsed { grammar, text, tokens };
    for tree in general.iter().flatten() {
        parsed.parse_tree(tree).write_svg(sink()).unwrap();
        parsed.syntax_tree(tree).write_dot(sink()).unwrap();
        crate::show::columns(&parsed.derivation(tree, false), &[], out).unwrap();
        crate::show::columns(&parsed.derivation(&mirror(cfg, tree), true), &[], out).unwrap();
    }
}

fn transform(rng: &mut Rng, grammar: &Grammar, texts: &[&str]) {
    let Ok(mut draft) = transform::draft(grammar) else { return };
    if rng.bool() && draft.remove_left_recursion().is_err()
        || rng.bool() && draft.left_factor().is_err()
    {
        return;
    }
    let printed = transform::to_bnf(&draft, grammar);
    let (new, diagnostics) = bnf::read(&printed);
    let new = new.unwrap_or_else(|| panic!("it does not read back\n{printed}{diagnostics:?}"));
    // An end marker may become a terminal, and the reverse.
    let is_old = |text: &String| grammar.texts.contains(text) || grammar.end_marker() == Some(text);
    assert!(new.texts.iter().all(is_old), "a new terminal\n{printed}");
    let texts = &Vec::from_iter(texts.iter().copied().chain(grammar.end_marker()));
    if let (Some(before), Some(after)) = (accepts(grammar, texts), accepts(&new, texts)) {
        assert_eq!(before, after, "another language\n{printed}on {texts:?}");
    }
}

#[test]
fn damaged_bnf_is_refused_or_works_throughout() {
    damage_and_read(500, &GRAMMARS, EXTRA, bnf::read);
}

#[test]
fn damaged_yacc_is_refused_or_works_throughout() {
    damage_and_read(200, &YACC, YACC_EXTRA, yacc::read);
}

#[test]
fn damaged_ebnf_is_refused_or_works_throughout() {
    damage_and_read(100, &EBNF, EBNF_EXTRA, ebnf::read);
}

type Reader = fn(&str) -> (Option<Grammar>, Vec<Diagnostic>);

fn damage_and_read(rounds: u64, texts: &[&str], extra: &str, read: Reader) {
    let make = |rng: &mut Rng| {
        let text = *fuzzing::pick(rng, texts);
        fuzzing::damage(rng, text, extra)
    };
    fuzzing::run(rounds, make, |text, rng| {
        let (grammar, diagnostics) = read(text);
        let report = render_all(&diagnostics, "fuzz.bnf", text, false);
        let Some(grammar) = &grammar else {
            assert!(report.contains("Error: "), "refused without a reason");
            return false;
        };
        let terminals = sentence(rng, &grammar.cfg);
        let texts = Vec::from_iter(terminals.iter().map(|&terminal| &*grammar.texts[terminal]));
        let input = texts.join(" ");
        tabulate_and_parse(
            grammar,
            &if rng.bool() { input } else { fuzzing::damage(rng, &input, EXTRA) },
        );
        transform(rng, grammar, &texts);
        let spec = scaffold::spec(grammar, "fuzz").text;
        assert!(syn::parse_file(&spec).is_ok(), "the scaffold is not Rust\n{spec}");
        true
    });
}
