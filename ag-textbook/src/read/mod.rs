//! From the text of an `.sdd` file to a [`Definition`].
//!
//! | stage | gives |
//! |---|---|
//! | `page` | lines in one spelling, without Markdown, comments and labels |
//! | `layout` | the words of each production, and the tokens of the rules that belong to it |
//! | `rules` | the syntax of those rules |
//! | `resolve` | what every name means, and the implied rules |
//!
//! After an error the later stages do not run, so that one slip gets one message.

mod builtins;
mod faults;
mod layout;
mod names;
mod page;
mod patterns;
mod print;
mod resolve;
mod rules;
mod scanner;
mod unknown;

use attrgram_engine::Span;

use crate::{Definition, Fault};
use faults::Faults;

const MAX_BYTES: usize = 1 << 20;

/// Reads a definition. There is none if there is an error among the faults, which are in source order.
pub fn read(text: &str) -> (Option<Definition>, Vec<Fault>) {
    if text.len() > MAX_BYTES {
        let fault = Fault::error(Span::default(), "this file is larger than 1 MB").help(
            "a definition has only productions and rules; an input goes in a file of its own",
        );
        return (None, vec![fault]);
    }
    let mut faults = Faults::default();
    let source = page::clean(text, &mut faults);
    let mut definition = faults.gate(()).and_then(|()| stages(&source.text, &mut faults));
    if let Some(definition) = &mut definition {
        source.relocate_definition(definition);
    }
    let mut faults = faults.in_order();
    faults.iter_mut().for_each(|fault| source.relocate_fault(fault));
    (definition, faults)
}

fn stages(text: &str, faults: &mut Faults) -> Option<Definition> {
    let lines = page::lines(text, faults);
    faults.gate(())?;
    let layout = layout::lay_out(text, &lines, faults);
    faults.gate(())?;
    let parsed = rules::parse(text, &layout.blocks, &layout.functions, faults);
    faults.gate(())?;
    resolve::resolve(&layout, &parsed, faults)
}

/// The definition in one clean spelling, which reads back the same, and then all that was inferred.
pub fn as_read(definition: &Definition) -> String {
    print::listing(definition) + &print::inferred(definition)
}
