//! The workbench's commands, on the texts of a request.
//!
//! Each gives `None` where a fault in the texts leaves nothing to show. That fault was reported when
//! they were loaded, so the commands here report to a host that is thrown away.

use attrgram_workbench::{Class, Failure, Grammar, Text, check, graph, table};

use crate::faults::Faults;
use crate::language::{Trees, productions};
use crate::notation::Notation;
use crate::request::{INPUT, Request};

/// What a command wrote, if anything, or why it does not apply.
pub type Written = Result<Option<String>, Failure>;

pub struct Subject<'a> {
    pub request: &'a Request<'a>,
    pub notation: Notation,
    pub trees: Option<&'a Trees<'a>>,
}

impl Subject<'_> {
    pub fn grammar(&self) -> Option<Grammar> {
        productions(self.request, self.notation, &Faults::default()).ok()
    }

    /// A grammar with no rules has nothing to check.
    pub fn check(&self, format: check::Format) -> Written {
        let host = &Faults::default();
        written(|out| match self.notation {
            Notation::Definition => {
                Ok(check::of_definition(&self.request.grammar, format, out, host))
            }
            _ => check::run(&self.request.source(), format, out, host),
        })
    }

    /// The graph of the input's tree, or that of each production, as the request chooses.
    pub fn graph(&self, format: graph::Format) -> Written {
        let request = self.request;
        let host = &Faults::default();
        let read_input = || Ok(Text { name: INPUT.into(), text: request.input.text.clone() });
        let read_input = (request.choice("scope") == "input").then_some(read_input);
        written(|out| match self.notation {
            Notation::Definition => {
                graph::of_definition(request.definition(), read_input, format, out, host)
            }
            Notation::Spec => graph::run(&request.source(), read_input, format, out, host),
            Notation::Grammar(_) => Err(Failure::bad_call(
                "This grammar has no attributes, so nothing depends on anything\n\
                 Write a rule beside a production, such as `E.val = E1.val + T.val`."
                    .into(),
            )),
        })
    }
}

pub fn table(grammar: &Grammar, method: Option<Class>, format: table::Format) -> Written {
    written(|out| table::run(grammar, table::Options { method, format }, out))
}

fn written<T>(command: impl FnOnce(&mut Vec<u8>) -> Result<T, Failure>) -> Written {
    let mut out = Vec::new();
    command(&mut out)?;
    Ok((!out.is_empty()).then(|| String::from_utf8_lossy(&out).into_owned()))
}
