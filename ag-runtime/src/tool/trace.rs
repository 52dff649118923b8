//! Writes the steps of an evaluation, one to a line.

use std::io::{self, Write};

use crate::escape::quoted;
use crate::evaluate::trace::Step;
use crate::schema::Role;
use crate::views::text::push_cut;
use crate::{Node, View};

/// Indentation stops growing here, so that the output stays linear.
const MAX_INDENT: usize = 40;
/// How much of a node's text names it, in characters.
const MAX_TEXT: usize = 24;

pub(super) fn write(
    view: &View,
    steps: &[Step],
    only: Option<&[String]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (nodes, schema) = (view.values(), view.root().schema());
    let title = |symbol: usize, id: u32| {
        let node = Node::__new(nodes, symbol, id);
        let (text, end) = (node.text(), node.text().char_indices().nth(MAX_TEXT));
        let shown = end.map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]));
        format!("{} {}", node.symbol(), quoted(&shown))
    };
    let name = |attribute: usize| {
        let own = &schema.attributes[attribute];
        let is_wanted = only.is_none_or(|names| names.iter().any(|name| name == own.name));
        let (symbol, name) = (schema.symbols[own.symbol].name, own.name);
        is_wanted.then_some(()).and(match own.role {
            Role::Inherited => Some(format!("↓{symbol}.{name}")),
            Role::Synthesized => Some(format!("↑{symbol}.{name}")),
            Role::Local | Role::Token(_) | Role::Child => Some(name.into()),
            Role::Check | Role::Hidden { .. } => None,
        })
    };
    let value = |attribute: usize, node: u32| {
        let mut line = name(attribute)?;
        view.readable.values(attribute, node, &mut |arguments, value| {
            if arguments.is_empty() {
                line.push_str(" = ");
                push_cut(&mut line, value);
            }
        });
        Some(line)
    };
    // What to say on leaving each open step, unless it is not shown.
    let (mut open, mut depth) = (Vec::<Option<Step>>::new(), 0);
    for &step in steps {
        let line = match step {
            Step::Visit { symbol, node, number } => {
                Some(format!("enter {}, visit {number}", title(symbol, node)))
            }
            Step::Demand { attribute, node } => name(attribute).map(|name| {
                format!("enter {}, for {name}", title(schema.attributes[attribute].symbol, node))
            }),
            Step::Value { attribute, node } => value(attribute, node),
            Step::Leave => open.pop().flatten().and_then(|entered| {
                depth -= 1;
                match entered {
                    Step::Visit { symbol, .. } => {
                        Some(format!("leave {}", schema.symbols[symbol].name))
                    }
                    Step::Demand { attribute, node } => {
                        Some(format!("leave with {}", value(attribute, node)?))
                    }
                    _ => None,
                }
            }),
        };
        if let Some(line) = &line {
            writeln!(out, "{:1$}{line}", "", 2 * depth.min(MAX_INDENT))?;
        }
        if let Step::Visit { .. } | Step::Demand { .. } = step {
            depth += usize::from(line.is_some());
            open.push(line.map(|_| step));
        }
    }
    Ok(())
}
