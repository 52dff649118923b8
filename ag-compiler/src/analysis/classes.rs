//! The textbook classes, tried from the simplest.

use super::direction;
use super::exact::{self, Witness};
use super::graph::Dependencies;
use super::induced::{Induced, Loop, Paths};
use super::useful::Useful;
use super::visits::{self, Unordered, Visits};
use crate::model::Grammar;

/// How hard a grammar is to evaluate. Each of the first five lies within the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Everything flows up.
    SAttributed,
    /// Inherited values come only from above and from the left.
    LAttributed,
    /// Kastens's method finds one order of visits for each symbol.
    Ordered,
    /// No cycle even when the patterns of all subtrees are merged.
    StronglyNonCircular,
    /// No tree has a cycle.
    NonCircular,
    /// Some tree has a cycle.
    Circular,
    /// The exact test ran out of budget.
    Undecided,
    /// What it reads is known only at run time.
    Dynamic,
}

impl Class {
    /// The name that `agc check` prints.
    pub fn name(self) -> &'static str {
        match self {
            Class::SAttributed => "s-attributed",
            Class::LAttributed => "l-attributed",
            Class::Ordered => "ordered",
            Class::StronglyNonCircular => "strongly-non-circular",
            Class::NonCircular => "non-circular",
            Class::Circular => "circular",
            Class::Undecided => "undecided",
            Class::Dynamic => "dynamic",
        }
    }
}

pub struct Verdict {
    pub class: Class,
    pub why: Option<String>,
    pub visits: Option<Visits>,
    pub witnesses: Vec<Witness>,
}

pub fn classify(grammar: &Grammar, useful: &Useful, dependencies: &Dependencies) -> Verdict {
    let verdict = |class, why, visits| Verdict { class, why, visits, witnesses: vec![] };
    let within =
        |found: &Loop| format!("{} in `{}`", found.text, grammar.show_production(found.production));
    let unordered = match visits::ordered(grammar, dependencies) {
        Ok(visits) => {
            let (class, why) = match (inherits(grammar, useful), looks_right(grammar, useful)) {
                (None, _) => (Class::SAttributed, None),
                (why, None) => (Class::LAttributed, why),
                (_, why) => (Class::Ordered, why),
            };
            return verdict(class, why, Some(visits));
        }
        Err(unordered) => unordered,
    };
    let Err(merged) = Induced::new(grammar, dependencies, Paths::Below) else {
        let why = match &unordered {
            Unordered::Opposed(found) => format!(
                "not ordered: no one order of each symbol's attributes suits all the places where it occurs; together they give {}",
                within(found)
            ),
            Unordered::Chosen(found) => format!(
                "not ordered: the visits that Kastens's method chooses would close {}",
                within(found)
            ),
        };
        return verdict(
            Class::StronglyNonCircular,
            Some(why),
            visits::one_by_one(grammar, dependencies),
        );
    };
    let why = format!(
        "not strongly non-circular: merging the dependencies of all subtrees gives {}",
        within(&merged)
    );
    match exact::cycles(grammar, dependencies) {
        Some(witnesses) if witnesses.is_empty() => {
            verdict(Class::NonCircular, Some(why + ", though no one tree has that cycle"), None)
        }
        Some(witnesses) => Verdict {
            witnesses,
            ..verdict(Class::Circular, Some("some tree has a cycle".into()), None)
        },
        None => verdict(Class::Undecided, Some(why), None),
    }
}

/// Why the grammar is not S-attributed.
fn inherits(grammar: &Grammar, useful: &Useful) -> Option<String> {
    let inherited = grammar.show_attribute(direction::first_inherited(grammar, useful)?);
    Some(format!("not S-attributed: `{inherited}` is inherited"))
}

/// Why the grammar is not L-attributed.
fn looks_right(grammar: &Grammar, useful: &Useful) -> Option<String> {
    let read = direction::late_reads(grammar, useful).next()?;
    let production = grammar.show_production(read.production);
    let target = grammar.show_vertex(read.production, read.rule.target);
    let late = read.show_source(grammar);
    Some(format!(
        "not L-attributed: in `{production}`, `{target}` needs `{late}`, which one pass from left to right has not computed by then"
    ))
}
