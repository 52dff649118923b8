//! Precedence that a message suggests settles the conflicts that the message is about.
//!
//! The test does as a user would: it reads the help, edits the spec, and compiles it again.

use std::collections::{BTreeMap, BTreeSet};

use attrgram_compiler::front::Syntax;
use attrgram_compiler::{Compiled, Fault, lr};
use fastrand::Rng;

use crate::support::rules;

const TOKENS: [&str; 4] = [r#""a""#, r#""b""#, r#""+""#, r#""*""#];
const NONTERMINALS: [&str; 3] = ["S", "A", "B"];

#[derive(Clone)]
struct Spec {
    precedence: String,
    /// Each with its `%prec`.
    productions: Vec<(String, Option<String>)>,
}

impl Spec {
    fn random(rng: &mut Rng) -> Spec {
        let mut words = [&TOKENS[..], &["SHORT"]].concat();
        rng.shuffle(&mut words);
        words.truncate(rng.usize(..4));
        let line = |word| format!("{} {word};", ["left", "right", "nonassoc"][rng.usize(..3)]);
        let precedence = words.iter().map(line).collect();
        let nonterminals = &NONTERMINALS[..rng.usize(1..=3)];
        let mut productions: Vec<(String, Option<String>)> = vec![];
        for index in 0..nonterminals.len() + rng.usize(1..=4) {
            let is_first = index < nonterminals.len();
            let symbol = |_| {
                let names = if is_first || rng.bool() { &TOKENS } else { nonterminals };
                let sign = ["?", "+"].get(rng.usize(..14)).unwrap_or(&"");
                format!("{}{sign}", names[rng.usize(..names.len())])
            };
            let right = Vec::from_iter((0..1 + index % 3).map(symbol)).join(" ");
            let production = format!("{} -> {right}", nonterminals[index % nonterminals.len()]);
            let level = words.get(rng.usize(..12)).map(|word| word.to_string());
            if productions.iter().all(|(known, _)| *known != production) {
                productions.push((production, level));
            }
        }
        Spec { precedence, productions }
    }

    /// Production `n` is on line `n + 2`.
    fn text(&self) -> String {
        let line = |(production, level): &(String, Option<String>)| match level {
            Some(level) => format!("\n{production} %prec {level};"),
            None => format!("\n{production};"),
        };
        self.precedence.clone() + &String::from_iter(self.productions.iter().map(line))
    }

    fn with_lines(&self, lines: &str, go_first: bool) -> Spec {
        let old = &self.precedence;
        let precedence = if go_first { format!("{lines} {old}") } else { format!("{old} {lines}") };
        Spec { precedence, ..self.clone() }
    }
}

/// The lines of the productions that a message says could end.
fn ending(fault: &Fault) -> BTreeSet<usize> {
    let labels = fault.labels.iter().filter(|(_, text)| text.contains("could end"));
    labels.map(|(place, _)| place.line()).chain([fault.place.line()]).collect()
}

/// Each spec that following a fault's help can give.
fn follow(spec: &Spec, fault: &Fault) -> Vec<Spec> {
    let help = fault.help.as_deref().unwrap();
    // What follows this is a matter of taste.
    let help = help.split("; to make").next().unwrap();
    let pieces: Vec<&str> = help.split('`').collect();
    let mut marked = spec.clone();
    let mut named = vec![];
    let mut followed = vec![];
    for (index, &quote) in pieces.iter().enumerate().skip(1).step_by(2) {
        if quote.contains(" -> ") {
            named.extend(spec.productions.iter().position(|(known, _)| known == quote));
        } else if let Some(level) = quote.strip_prefix("%prec ") {
            let mut rivals = ending(fault).into_iter().map(|line| line - 2);
            if level.starts_with("HIGH") {
                named = Vec::from_iter(rivals.next());
            } else if level.starts_with("LOW") {
                named = rivals.skip(1).collect();
            }
            assert!(!named.is_empty(), "{help}");
            named.drain(..).for_each(|at| marked.productions[at].1 = Some(level.into()));
        } else if quote.ends_with(';') {
            let after = pieces[index + 1];
            let places = [(true, " after"), (false, " before")].into_iter();
            let allowed = places.filter(|(_, ruled_out)| !after.starts_with(ruled_out));
            followed.extend(allowed.map(|(go_first, _)| marked.with_lines(quote, go_first)));
        }
    }
    followed
}

/// Whether a spec still has a conflict of the kind, and between the productions, that `fault` names.
fn still_has(compiled: &Compiled, fault: &Fault) -> bool {
    let grammar = compiled.grammar.as_ref().unwrap();
    let syntax = Syntax::new(grammar).unwrap();
    let tables = lr::build(&syntax.cfg, lr::Method::Minimal).unwrap();
    let (kind, cause) = fault.message.split_once(": ").unwrap();
    let line = |&rule: &usize| grammar.productions[syntax.written(grammar, rule)].place.line();
    // The end of a list's element is on the line of its production, but is another choice.
    let is_named = |&rule: &usize| {
        let left = &syntax.cfg.nonterminals[syntax.cfg.rules[rule].lhs];
        !left.ends_with('+') || cause.contains(&format!("`{left} ->"))
    };
    let is_same = |conflict: &lr::Conflict| {
        kind.starts_with("reduce") == conflict.shifts.is_empty()
            && kind.contains(syntax.cfg.name(lr::Sym::Terminal(conflict.terminal)))
            && conflict.reductions.iter().all(is_named)
            && BTreeSet::from_iter(conflict.reductions.iter().map(line)) == ending(fault)
    };
    tables.conflicts.iter().any(is_same)
}

#[test]
fn suggested_precedence_settles_what_it_claims_to() {
    const KINDS: [&str; 7] = [
        "loosest first",
        "%prec OPERATOR",
        "%prec SHORT",
        "%prec HIGH",
        "to reduce",
        "before the other",
        "after the other",
    ];
    let mut counts = BTreeMap::from(KINDS.map(|kind| (kind, 0)));
    for seed in (0..400).chain([693, 1266, 3258]) {
        let spec = Spec::random(&mut Rng::with_seed(seed));
        let faults = rules(&spec.text()).faults;
        // Such an error takes some conflicts of a production away from the others that name it.
        if faults.iter().any(|fault| fault.message.contains("grammar ambiguous")) {
            continue;
        }
        for fault in faults.iter().filter(|fault| fault.message.contains("/reduce conflict")) {
            let help = fault.help.as_deref().unwrap();
            for mended in follow(&spec, fault) {
                let story =
                    format!("{}\n{}\n{help}\n{}", spec.text(), fault.message, mended.text());
                let compiled = rules(&mended.text());
                assert!(compiled.has_whole_syntax, "seed {seed}: refused\n{story}");
                assert!(!still_has(&compiled, fault), "seed {seed}: not settled\n{story}");
                if fault.message.contains("operators") {
                    let recurs = compiled.faults.iter().any(|other| other.message == fault.message);
                    assert!(!recurs, "seed {seed}: the same message\n{story}");
                }
                counts.iter_mut().for_each(|(kind, n)| *n += usize::from(help.contains(kind)));
            }
        }
    }
    println!("{counts:?}");
    assert!(counts.values().all(|&count| count >= 5), "{counts:?}");
}
