//! What the page asks for.

use attrgram_workbench::{Class, Source, Text};
use serde_json::Value;

/// What messages call the two texts.
pub const GRAMMAR: &str = "the grammar";
pub const INPUT: &str = "the input";

/// The texts in the editors, and the reader's choices.
pub struct Request<'a> {
    pub grammar: Text,
    pub input: Text,
    fields: &'a Value,
}

impl<'a> Request<'a> {
    pub fn new(fields: &'a Value) -> Self {
        // A blank is as long as a byte order mark in the editor, and no reader moves offsets for it.
        let text = |name: &str, key: &str| {
            let text = fields[key].as_str().unwrap_or_default();
            let unmarked = text.strip_prefix('\u{feff}').map(|rest| format!(" {rest}"));
            Text { name: name.into(), text: unmarked.unwrap_or_else(|| text.into()) }
        };
        Request { grammar: text(GRAMMAR, "grammar"), input: text(INPUT, "input"), fields }
    }

    /// A choice that is made by a word, such as the tab.
    pub fn choice(&self, key: &str) -> &'a str {
        self.fields[key].as_str().unwrap_or_default()
    }

    /// A choice of a parse table.
    pub fn class(&self, key: &str) -> Option<Class> {
        Class::ALL.into_iter().find(|class| class.flag() == self.choice(key))
    }

    /// The chosen result of an ambiguous input, or else the last of the `count` that it has.
    pub fn result(&self, count: usize) -> usize {
        let chosen = self.fields["result"].as_u64().unwrap_or_default();
        usize::try_from(chosen).unwrap_or(usize::MAX).min(count.saturating_sub(1))
    }

    /// What was typed for an attribute that the root inherits.
    pub fn given(&self, name: &str) -> Option<String> {
        let value = self.fields["given"][name].as_str()?.trim();
        (!value.is_empty()).then(|| value.to_owned())
    }

    /// The grammar, for a command that keeps it.
    pub fn definition(&self) -> Text {
        Text { name: GRAMMAR.into(), text: self.grammar.text.clone() }
    }

    /// The grammar as a file of Rust.
    pub fn source(&self) -> Source {
        Source::new(GRAMMAR.into(), &self.grammar.text)
    }
}
