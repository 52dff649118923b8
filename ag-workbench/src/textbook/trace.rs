//! Writes the steps of the interpreter, one to a line.

use std::io::{self, Write};

use attrgram_engine::__private::internals::quoted;
use attrgram_engine::__private::printable;
use attrgram_textbook::definition::Target;
use attrgram_textbook::interpret::Step;
use attrgram_textbook::{Definition, NodeId};

use super::results::Reading;

/// Indentation stops growing here, so that the output stays linear.
const MAX_INDENT: usize = 40;

/// With `only`, it leaves out the rules that set none of those attributes.
pub fn write(
    definition: &Definition,
    Reading { derivation, evaluation }: &Reading,
    text: &str,
    only: Option<&[String]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let production = |node: NodeId| &definition[derivation.production(node)];
    let symbol = |node| printable(&definition[production(node).occurrences[0].symbol].name);
    let title = |node| format!("{} {}", symbol(node), quoted(&text[derivation.span(node).range()]));
    let is_wanted = |target: Target| {
        let Target::Slot(slot) = target else { return false };
        let own = &definition[slot.attribute];
        let full = format!("{}.{}", definition[own.symbol].name, own.name);
        only.into_iter().flatten().any(|name| *name == own.name || *name == full)
    };
    let mut depth = 0;
    for step in &evaluation.steps {
        let line = match step {
            Step::Enter(node) => format!("enter {}", title(*node)),
            Step::Leave(node) => {
                depth -= 1;
                format!("leave {}", symbol(*node))
            }
            Step::Rule { node, rule, is_early, effects } => {
                let rule = &production(*node).rules[*rule];
                let mut is_shown = only.is_none();
                rule.statement.targets(&mut |target| is_shown |= is_wanted(target));
                if !is_shown {
                    continue;
                }
                let mut line = printable(&rule.text);
                if !effects.is_empty() && *effects != [rule.text.as_str()] {
                    line += &format!("  ⇒ {}", printable(&effects.join("; ")));
                }
                if *is_early {
                    line += &format!("  (early, at {})", title(*node));
                }
                line
            }
        };
        writeln!(out, "{:1$}{line}", "", 2 * depth.min(MAX_INDENT))?;
        depth += usize::from(matches!(step, Step::Enter(_)));
    }
    Ok(())
}
