//! `check` on a definition in the textbook's notation.

use std::io::{self, Write};

use attrgram_textbook::Fault;
use attrgram_textbook::read::as_read;

use super::answers::Answers;
use super::summary::{Evaluator, Summary};
use super::{Format, generated, json, text};
use crate::failure::{Outcome, Status};
use crate::host::Host;
use crate::message::Message;
use crate::source::Text;
use crate::textbook::Checked;

/// Writes the definition as it was read and its class, and then reports the faults.
pub fn of_definition(
    source: &Text,
    format: Format,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Outcome {
    let (checked, faults) = Checked::new(source);
    let summary = checked.as_ref().map(summary).unwrap_or_default();
    let written = match format {
        Format::Text => write(&summary, out),
        Format::Json => json::write_definition(source, &summary, &faults, out),
    };
    let written = written.and_then(|()| out.flush());
    // Last, so that on a terminal they are what stays in sight.
    host.report(Message::Definition(&faults, source));
    let status = if faults.iter().any(Fault::is_error) { Status::BadInput } else { Status::Fine };
    Outcome { status, written }
}

fn summary(Checked { definition, lowered, .. }: &Checked) -> Summary {
    let grammar = &lowered.grammar;
    let analysis = &lowered.analysis;
    Summary {
        name: Some(grammar.layers[grammar.own_layer()].name.clone()),
        as_read: Some(as_read(definition)),
        class: Some(analysis.class),
        why: analysis.why.clone(),
        answers: Some(Answers::new(analysis)),
        evaluator: Some(Evaluator::Interpreted),
        inputs: grammar.inputs().iter().map(|&id| grammar.attributes[id].name.clone()).collect(),
        generated: generated::equations(grammar),
        ..Summary::default()
    }
}

fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    if let Some(as_read) = &summary.as_read {
        writeln!(out, "{}\n", as_read.trim_end())?;
    }
    text::write(summary, out)
}
