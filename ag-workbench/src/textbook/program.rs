//! A definition after all its checks, and one that is ready for inputs.

use std::path::Path;

use attrgram_compiler::MAX_PRODUCTIONS;
use attrgram_compiler::plan::{Layout, schema};
use attrgram_engine::__private::printable;
use attrgram_engine::__private::schema::Schema;
use attrgram_syntax::lr::{self, Tables};
use attrgram_textbook::definition::{AttributeId, AttributeKind, Placement};
use attrgram_textbook::read::read;
use attrgram_textbook::{Definition, Fault};
use bumpalo::Bump;

use super::lower::{Lowered, lower};
use super::{lints, syntax};
use crate::failure::Failure;
use crate::grammar::Grammar;
use crate::host::Host;
use crate::message::Message;
use crate::read::within_limit;
use crate::source::Text;

/// A definition that could be read. It may be circular, or only a fragment.
pub struct Checked {
    pub definition: Definition,
    pub lowered: Lowered,
    pub syntax: Grammar,
    /// Why no input can be run, which is no fault in a definition that is only judged.
    pub unrunnable: Vec<Fault>,
}

impl Checked {
    /// The faults are in source order.
    pub fn new(source: &Text) -> (Option<Checked>, Vec<Fault>) {
        let (definition, mut faults) = read(&source.text);
        let checked = definition.and_then(|definition| {
            let checked = Checked::of_definition(definition, source, &mut faults);
            checked.map_err(|fault| faults.push(fault)).ok()
        });
        faults.sort_by_key(|fault| fault.span.start);
        (checked, faults)
    }

    fn of_definition(
        definition: Definition,
        source: &Text,
        faults: &mut Vec<Fault>,
    ) -> Result<Checked, Fault> {
        let start = definition[definition.start].span;
        let rules = definition.productions.iter().flat_map(|own| &own.rules);
        let braces = rules.filter(|rule| rule.placement != Placement::End).count();
        if definition.productions.len() + definition.symbols.len() + braces > MAX_PRODUCTIONS {
            let message = format!(
                "a definition may have at most {MAX_PRODUCTIONS} productions, symbols and actions"
            );
            return Err(Fault::error(start, message));
        }
        let (syntax, numbers) = syntax::grammar(&definition)?;
        let syntax =
            within_limit(syntax).map_err(|failure| Fault::error(start, failure.message))?;
        let barren = lints::barren(&syntax.cfg, &numbers);
        let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        let (lowered, cycles) = lower(&definition, &printable(&name), &source.text, &barren);
        faults.extend(cycles);
        faults.extend(lints::unused(&definition, &barren, &lowered));
        let unrunnable = lints::unrunnable(&definition, &barren);
        Ok(Checked { definition, lowered, syntax, unrunnable })
    }
}

/// The productions of a definition. Only faults that keep it from being read are reported.
pub fn grammar(source: &Text, host: &dyn Host) -> Result<Grammar, Failure> {
    let (checked, faults) = Checked::new(source);
    if let Some(checked) = checked {
        return Ok(checked.syntax);
    }
    host.report(Message::Definition(&faults, source));
    Err(Failure::bad_input(format!("cannot read the productions of {}", printable(&source.name))))
}

/// Whether a text has any rules, or `None` if it cannot be read as a definition.
pub fn has_rules(text: &str) -> Option<bool> {
    let (definition, _) = read(text);
    Some(definition?.productions.iter().any(|own| !own.rules.is_empty()))
}

/// A definition that is ready for inputs.
pub struct Program {
    pub(crate) source: Text,
    pub(crate) checked: Checked,
    /// It is never freed, since the engine takes a grammar to be a `static`.
    pub(crate) schema: &'static Schema,
    /// With their conflicts. `None` if they would be too large.
    pub(crate) tables: Option<Tables>,
}

impl Program {
    /// Reports the definition's faults, and fails if there is an error among them.
    pub fn load(source: Text, host: &dyn Host) -> Result<Program, Failure> {
        let (checked, faults) = Checked::new(&source);
        host.report(Message::Definition(&faults, &source));
        match checked.filter(|_| !faults.iter().any(Fault::is_error)) {
            Some(checked) => Program::new(source, checked, host),
            None => Err(Failure::bad_input(format!("{} has errors", printable(&source.name)))),
        }
    }

    /// Takes a circular definition too, whose trees can still be drawn.
    pub(crate) fn new(source: Text, checked: Checked, host: &dyn Host) -> Result<Program, Failure> {
        if !checked.unrunnable.is_empty() {
            host.report(Message::Definition(&checked.unrunnable, &source));
            return Err(Failure::bad_input(format!(
                "{} can read no input",
                printable(&source.name)
            )));
        }
        let grammar = &checked.lowered.grammar;
        let arena: &'static Bump = Box::leak(Box::default());
        // Linked, so that every node has a record of its own.
        let schema = arena.alloc(schema(grammar, &Layout::new(grammar, true), arena));
        let tables = lr::build(&checked.syntax.cfg, lr::Method::Minimal).ok();
        Ok(Program { source, checked, schema, tables })
    }

    /// The start symbol's attributes of one kind.
    pub(super) fn at_root(&self, kind: AttributeKind) -> impl Iterator<Item = AttributeId> {
        let definition = &self.checked.definition;
        let all = (0..definition.attributes.len()).map(AttributeId);
        all.filter(move |&id| {
            definition[id].symbol == definition.start && definition[id].kind == kind
        })
    }
}
