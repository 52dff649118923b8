//! What the names in one production's rules can mean, and the attributes that they mention.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use attrgram_engine::Span;

use crate::definition::{
    Attribute, AttributeId, AttributeKind, FunctionId, Occurrence, Slot, SymbolId, Variable,
    VariableId,
};
use crate::read::faults::{Faults, shown};
use crate::read::names::{
    NUMBER_ATTRIBUTES, Name, TEXT_ATTRIBUTES, is_slip, lexical, with_subscript,
};
use crate::read::rules::Mention;
use crate::{Definition, Fault};

/// One mention of an attribute of a nonterminal.
pub struct Use {
    pub slot: Slot,
    pub span: Span,
    pub is_set: bool,
    /// For a repeated symbol that was taken for the left side: the fault if that does not hold.
    pub doubt: Option<Rc<Fault>>,
}

/// What all productions share.
#[derive(Default)]
pub struct Tables {
    pub nonterminals: HashSet<String>,
    pub attributes: HashMap<(SymbolId, String), AttributeId>,
    pub variables: HashMap<String, VariableId>,
    /// Each helper, with the number of its parameters.
    pub functions: HashMap<String, (FunctionId, usize)>,
    /// The name under which each call of a built-in was written.
    pub spellings: HashMap<Span, String>,
    pub uses: Vec<Use>,
}

pub struct Scope<'a> {
    pub definition: &'a mut Definition,
    pub tables: &'a mut Tables,
    pub faults: &'a mut Faults,
    /// There are none in a helper.
    pub occurrences: &'a [Occurrence],
    pub parameters: HashMap<&'a str, usize>,
    /// The variables that the production sets.
    pub assigned: HashSet<String>,
    /// While `E.val = E.val + E.val` is read: its target, and the occurrences that its reads mean.
    pub turns: Option<(Mention, VecDeque<usize>)>,
    /// The fault if that reading turns out not to hold.
    pub doubt: Option<Rc<Fault>>,
    /// The names for which an error has been given in this production.
    pub told: HashSet<String>,
}

impl Scope<'_> {
    /// The occurrences that a name may mean. A symbol's own name serves if it has no other use.
    pub fn candidates(&self, name: &str) -> Vec<usize> {
        let matching = |test: &dyn Fn(&Occurrence) -> bool| -> Vec<usize> {
            (0..self.occurrences.len()).filter(|&at| test(&self.occurrences[at])).collect()
        };
        let mut found = matching(&|occurrence| occurrence.name == name);
        if found.is_empty() {
            return matching(&|occurrence| self.definition[occurrence.symbol].name == name);
        }
        // `"E"` is a terminal, and not what rules mean by `E`.
        if found.iter().any(|&at| !self.is_terminal(at)) {
            found.retain(|&at| !self.is_terminal(at));
        }
        found
    }

    pub fn is_terminal(&self, at: usize) -> bool {
        self.definition[self.occurrences[at].symbol].is_terminal()
    }

    /// The one occurrence that an attribute is of.
    pub fn occurrence(&mut self, mention: &Mention, span: Span) -> Option<usize> {
        let name = &mention.occurrence;
        let candidates = self.candidates(name);
        if let [at] = candidates[..] {
            return Some(at);
        }
        let stem = Name::new(name).stem();
        if !self.faults.is_full() && self.told.insert(stem.clone()) {
            let fault = if self.occurrences.is_empty() {
                Fault::error(span, "a helper cannot read an attribute")
                    .help("pass the attribute to it as an argument")
            } else if candidates.is_empty() {
                self.absent(name, &stem, span)
            } else {
                self.repeated(name, span)
            };
            self.faults.push(fault);
        }
        None
    }

    fn absent(&self, name: &str, stem: &str, span: Span) -> Fault {
        let names: Vec<&str> =
            self.occurrences.iter().map(|occurrence| &*occurrence.name).collect();
        let is_alike = |other: &&&str| {
            is_slip(name, other)
                || other.eq_ignore_ascii_case(name)
                || other.trim_matches(['<', '>']) == name
        };
        let same_base: Vec<&&str> =
            names.iter().filter(|other| Name::new(other).base == Name::new(stem).base).collect();
        let help = match (&same_base[..], names.iter().find(is_alike)) {
            ([first, second, ..], _) if first == second => {
                format!("give the production the subscripts too: {}", self.production(Some(first)))
            }
            ([.., meant], _) => format!("spell it alike in the production and in the rule, as {} perhaps", shown(meant)),
            (_, Some(meant)) => format!("did you mean {}?", shown(meant)),
            _ if names.len() == 1 => "a `|` starts another alternative, and divides columns only in a table with a ruler such as `|---|---|`; a rule sees only its own production".into(),
            _ => "a rule sees only the symbols of its own production; pass the value on in an attribute".into(),
        };
        Fault::error(span, format!("there is no {} in {}", shown(name), self.production(None)))
            .help(help)
    }

    /// The fault of a name that several occurrences have.
    pub fn repeated(&self, name: &str, span: Span) -> Fault {
        let fault = Fault::error(
            span,
            format!("{} stands more than once in {}", shown(name), self.production(None)),
        );
        let is_subscripted =
            self.candidates(name).iter().any(|&at| self.occurrences[at].name != name);
        if is_subscripted || !Name::new(name).subscript.is_empty() {
            return fault.help("give each a subscript of its own, and use those in the rules");
        }
        fault.help(format!(
            "tell them apart by subscripts, there and in the rules: {}",
            self.production(Some(name))
        ))
    }

    /// The production as a message shows it, with subscripts on the right for a repeated name.
    fn production(&self, repeated: Option<&str>) -> String {
        let names = self.names_with_subscripts(repeated);
        let right = if names.len() == 1 { "ε".into() } else { names[1..].join(" ") };
        shown(&format!("{} -> {right}", names[0]))
    }

    pub fn names_with_subscripts(&self, repeated: Option<&str>) -> Vec<String> {
        let is_free = |name: &String| {
            !self.tables.nonterminals.contains(name)
                && self.occurrences.iter().all(|other| other.name != *name)
        };
        let mut free = (1..)
            .map(|number| with_subscript(repeated.unwrap_or_default(), &number.to_string()))
            .filter(is_free);
        let renamed = repeated.map_or(vec![], |name| self.candidates(name));
        let name = |(at, occurrence): (usize, &Occurrence)| {
            let is_renamed = at > 0 && renamed.contains(&at);
            is_renamed.then(|| free.next()).flatten().unwrap_or_else(|| occurrence.name.clone())
        };
        self.occurrences.iter().enumerate().map(name).collect()
    }

    /// An attribute of an occurrence. That of a nonterminal gets its direction later.
    pub fn slot(&mut self, at: usize, name: &str, span: Span, is_set: bool) -> Option<Slot> {
        let symbol = self.occurrences[at].symbol;
        let kind =
            if self.is_terminal(at) { lexical(name) } else { Some(AttributeKind::Synthesized) };
        let Some(kind) = kind else {
            self.faults.push(not_lexical(&self.definition[symbol].name, name, span));
            return None;
        };
        let attributes = &mut self.definition.attributes;
        let attribute = *self.tables.attributes.entry((symbol, name.into())).or_insert_with(|| {
            attributes.push(Attribute { name: name.into(), symbol, kind, span });
            AttributeId(attributes.len() - 1)
        });
        let slot = Slot { at, attribute };
        if !self.is_terminal(at) {
            self.tables.uses.push(Use { slot, span, is_set, doubt: None });
        }
        Some(slot)
    }
}

impl Tables {
    pub fn variable(&mut self, name: &str, definition: &mut Definition) -> VariableId {
        *self.variables.entry(name.into()).or_insert_with(|| {
            definition.variables.push(Variable { name: name.into(), is_shared: false });
            VariableId(definition.variables.len() - 1)
        })
    }
}

fn not_lexical(terminal: &str, attribute: &str, span: Span) -> Fault {
    let mut known = NUMBER_ATTRIBUTES.iter().chain(&TEXT_ATTRIBUTES);
    let help = match known.find(|name| is_slip(attribute, name)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if attribute.ends_with("type") => {
            format!("`lookup({terminal}.entry)` gives the type that `addtype({terminal}.entry, ...)` entered")
        }
        None => "a terminal has `lexval`, its number, and `lexeme`, its text; a nonterminal needs productions".into(),
    };
    Fault::error(
        span,
        format!("the terminal {} has no attribute {}", shown(terminal), shown(attribute)),
    )
    .help(help)
}
