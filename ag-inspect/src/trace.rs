//! Writes the steps of an evaluation, one to a line.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use attrgram_engine::__private::internals::{
    Arguments, NodeInternals, naming, push_cut, quoted, read_values, store,
};
use attrgram_engine::__private::printable;
use attrgram_engine::__private::schema::Role;
use attrgram_engine::__private::trace::Step;
use attrgram_engine::{Node, View};

/// Indentation stops growing here, so that the output stays linear.
const MAX_INDENT: usize = 40;
/// How much of a node's text names it, in characters.
const MAX_TEXT: usize = 24;

pub(crate) fn write(
    view: &View,
    steps: &[Step],
    only: Option<&[String]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let nodes = store(view);
    let schema = view.root().schema();
    let title = |symbol: usize, id: u32| {
        let node = Node::__new(nodes, symbol, id);
        let text = node.text();
        let end = node.text().char_indices().nth(MAX_TEXT);
        let shown = end.map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]));
        match (node.location(), node.file()) {
            (None, _) => node.symbol().to_owned(),
            (_, "") => format!("{} {}", node.symbol(), quoted(&shown)),
            (_, file) => format!("{} {} in {}", node.symbol(), quoted(&shown), printable(file)),
        }
    };
    let covered = only.map(|names| naming::covered(schema, names));
    let name = |attribute: usize| {
        let own = &schema.attributes[attribute];
        let is_wanted = covered.as_ref().is_none_or(|covered| covered[attribute]);
        let symbol = schema.symbols[own.symbol].name;
        let name = own.name;
        is_wanted.then_some(()).and(match own.role {
            Role::Inherited => Some(format!("↓{symbol}.{name}")),
            Role::Synthesized => Some(format!("↑{symbol}.{name}")),
            Role::Local | Role::Token(_) | Role::Child => Some(name.into()),
            Role::Check | Role::Hidden { .. } => None,
        })
    };
    let value = |attribute: usize, node: u32| {
        let mut line = name(attribute)?;
        read_values(view, attribute, node, &mut |arguments, value| {
            if arguments.is_empty() {
                line.push_str(" = ");
                push_cut(&mut line, value);
            }
        });
        Some(line)
    };
    let calls = calls(view, steps);
    // What to say on leaving each open step, unless it is not shown.
    let mut open = Vec::<Option<Step>>::new();
    let mut depth = 0;
    for &step in steps {
        let line = match step {
            Step::Visit { symbol, node, number } => {
                Some(format!("enter {}, visit {number}", title(symbol, node)))
            }
            Step::Demand { attribute, node, call } => name(attribute).map(|name| {
                let given = calls.get(&(attribute, node, call)).map_or("", |(given, _)| given);
                let title = title(schema.attributes[attribute].symbol, node);
                format!("enter {title}, for {name}{given}")
            }),
            Step::Value { attribute, node } => value(attribute, node),
            Step::Leave => open.pop().flatten().and_then(|entered| {
                depth -= 1;
                match entered {
                    Step::Visit { symbol, .. } => {
                        Some(format!("leave {}", schema.symbols[symbol].name))
                    }
                    Step::Demand { attribute, node, call } => {
                        Some(match calls.get(&(attribute, node, call)) {
                            Some((given, result)) => {
                                format!("leave with {}{given}{result}", name(attribute)?)
                            }
                            // A failed instance has only its name.
                            None if value(attribute, node) == name(attribute) => {
                                format!("leave without {}", name(attribute)?)
                            }
                            None => format!("leave with {}", value(attribute, node)?),
                        })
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

/// The `(arguments)` and ` = value` of each call of an attribute with parameters.
fn calls(view: &View, steps: &[Step]) -> HashMap<(usize, u32, u32), (String, String)> {
    let mut numbers = HashMap::<_, BTreeSet<u32>>::new();
    for step in steps {
        if let Step::Demand { attribute, node, call } = *step {
            numbers.entry((attribute, node)).or_default().insert(call);
        }
    }
    let mut calls = HashMap::new();
    for ((attribute, node), numbers) in numbers {
        let mut shown = Vec::new();
        read_values(view, attribute, node, &mut |arguments, value| {
            if !arguments.is_empty() {
                let mut given = String::new();
                let mut result = String::from(" = ");
                push_cut(&mut given, &Arguments(arguments));
                push_cut(&mut result, value);
                shown.push((given, result));
            }
        });
        // A call that failed has no value, and then the others cannot be told apart.
        if !shown.is_empty() && shown.len() != numbers.len() {
            shown = vec![("(…)".into(), String::new()); numbers.len()];
        }
        calls.extend(numbers.into_iter().map(|call| (attribute, node, call)).zip(shown));
    }
    calls
}
