//! A tree as lines of text.

use std::fmt::{self, Display, Write};

use super::{UNPRINTABLE, View};
use crate::escape::{OneLine, cut, quoted};
use crate::outline::Outline;
use crate::schema::{Kind, Role};
use crate::{Event, Node};

/// How many characters of a value are shown.
const VALUE_LIMIT: usize = 120;

/// Draws a tree with no values.
pub(crate) fn write_plain(root: Node, out: &mut dyn Write) -> fmt::Result {
    write_lines(root, out, |_, _| Ok(()))
}

/// Draws a tree with each node's values after its symbol.
pub(super) fn write_annotated(view: &View, out: &mut dyn Write) -> fmt::Result {
    write_lines(view.root(), out, |node, line| {
        view.instances(node, &mut |instance| {
            line.push_str(if instance.attribute.role == Role::Inherited {
                "  ↓"
            } else {
                "  ↑"
            });
            instance.push_name(line, push_cut);
            line.push('=');
            push_cut(line, instance.value);
            Ok(())
        })
    })
}

fn write_lines(
    root: Node,
    out: &mut dyn Write,
    annotate: impl Fn(Node, &mut String) -> fmt::Result,
) -> fmt::Result {
    let mut outline = Outline::new(false);
    let mut walk = root.walk();
    let mut depth = 0;
    // A line is put together here, so that an error from `out` is the only kind there is.
    let mut line = String::new();
    loop {
        let is_last = walk.is_at_last_child();
        match walk.next() {
            Some(Event::Enter(node)) => {
                line.clear();
                outline.prefix(&mut line, depth, is_last)?;
                OneLine(&mut line).write_str(node.symbol())?;
                if matches!(node.kind(), Kind::Pattern | Kind::Error) {
                    write!(line, " {}", quoted(node.text()))?;
                }
                annotate(node, &mut line)?;
                line.push('\n');
                out.write_str(&line)?;
                depth += 1;
            }
            Some(Event::Leave(_)) => depth -= 1,
            None => return Ok(()),
        }
    }
}

fn push_cut(line: &mut String, value: &dyn Display) {
    if cut(line, VALUE_LIMIT, |out| write!(out, "{value}")).is_err() {
        line.push_str(UNPRINTABLE);
    }
}
