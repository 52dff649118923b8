//! The JSON inside the page, whose shape `script/data.js` states. Rows are arrays, to keep it small.

use std::fmt::{self, Write};

use crate::schema::Role;
use crate::{View, naming};

mod diagnostics;
mod json;
mod nodes;
mod pieces;
mod source;
mod texts;
mod values;

use json::{Text, table};
use nodes::Nodes;
use source::Source;
use texts::Texts;
use values::Values;

const MAX_DIAGNOSTICS: usize = 1_000;

pub(super) fn write(view: &View, out: &mut dyn Write) -> fmt::Result {
    let records = view.values.records();
    let source = Source::new(&records.sources, view.diagnostics);
    let diagnostics = &view.diagnostics[..view.diagnostics.len().min(MAX_DIAGNOSTICS)];
    let nodes = Nodes::new(view.root());
    let values = Values::new(view, &nodes);
    let mut texts = Texts::default();

    write!(out, r#"{{"name":{}"#, Text(records.schema.name))?;
    source.write(out)?;
    let has_failed = view.diagnostics.iter().any(|found| found.__cause.is_fatal);
    write!(out, r#","isOnDemand":{},"hasFailed":{has_failed}"#, records.schema.linked)?;
    write_attributes(view, out)?;
    nodes.write(view, &source, &mut texts, out)?;
    diagnostics::write(diagnostics, &source, &values, &mut texts, out)?;
    values.write(&mut texts, out)?;
    values.write_steps(view, &mut texts, out)?;
    texts.write(out)?;
    write!(
        out,
        r#","omitted":{{"node":{},"value":{},"diagnostic":{},"source byte":{}}}}}"#,
        view.root().descendants().count() - nodes.numbers.len(),
        values.lost(),
        view.diagnostics.len() - diagnostics.len(),
        source.lost(),
    )
}

fn write_attributes(view: &View, out: &mut dyn Write) -> fmt::Result {
    let schema = view.root().schema();
    table(
        out,
        "attributes",
        schema.attributes.iter().zip(&view.shown),
        |out, (attribute, shown)| {
            let role = match attribute.role {
                Role::Inherited => "inherited",
                Role::Synthesized | Role::Token(_) => "synthesized",
                Role::Local | Role::Hidden { .. } => "local",
                Role::Check => "check",
                Role::Child => "child",
            };
            let end = naming::end(schema, attribute);
            write!(out, r#"[{},"{end}","{role}",{shown}]"#, Text(attribute.name))
        },
    )
}
