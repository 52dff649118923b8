//! A tree as lines of text.

use std::fmt::{self, Display, Write};
use std::mem;

use super::{Style, UNPRINTABLE, View};
use crate::escape::{OneLine, cut, quoted};
use crate::outline::Outline;
use crate::schema::{Kind, Role};
use crate::{Node, Tree};

/// How many characters of a value are shown.
const VALUE_LIMIT: usize = 120;

/// Draws the tree, one node to a line.
impl Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lines(self.root(), Style::default(), f, |_, _| Ok(()))
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for View<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_annotated(self, f)
    }
}

impl fmt::Debug for View<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Draws a tree with each node's values after its symbol.
fn write_annotated(view: &View, out: &mut dyn Write) -> fmt::Result {
    let (down, up) = if view.style.ascii { ("  inh:", "  syn:") } else { ("  ↓", "  ↑") };
    write_lines(view.root(), view.style, out, |node, line| {
        view.instances(node, &mut |instance| {
            line.push_str(if instance.attribute.role == Role::Inherited { down } else { up });
            instance.push_name(line, push_cut);
            line.push('=');
            push_cut(line, instance.value);
            Ok(())
        })
    })
}

fn write_lines(
    root: Node,
    style: Style,
    out: &mut dyn Write,
    annotate: impl Fn(Node, &mut String) -> fmt::Result,
) -> fmt::Result {
    let mut outline = Outline::new(style.ascii);
    let (same, different) = if style.ascii { (" > ", "  >>  ") } else { (" › ", "  »  ") };
    // A line is put together here, so that an error from `out` is the only kind there is.
    let mut line = String::new();
    let mut values = String::new();
    let mut next_values = String::new();
    let mut pending = vec![(root, 0, true)];
    while let Some((mut node, depth, is_last)) = pending.pop() {
        line.clear();
        values.clear();
        outline.prefix(&mut line, depth, is_last)?;
        push_head(&mut line, node)?;
        annotate(node, &mut values)?;
        let mut children = node.children();
        while style.fold && children.len() == 1 {
            node = children.next().unwrap_or(node);
            children = node.children();
            next_values.clear();
            annotate(node, &mut next_values)?;
            // Values that a run of nodes shares are written once, after the last of them.
            if next_values == values {
                line.push_str(same);
            } else {
                line.push_str(&values);
                line.push_str(different);
                mem::swap(&mut values, &mut next_values);
            }
            push_head(&mut line, node)?;
        }
        line.push_str(&values);
        if style.depth != Some(depth) {
            let backwards = children.rev().enumerate();
            pending.extend(backwards.map(|(index, child)| (child, depth + 1, index == 0)));
        } else if children.len() > 0 {
            write!(line, "  … {} more", node.descendants().count() - 1)?;
        }
        line.push('\n');
        if style.ascii { write_ascii(&line, out) } else { out.write_str(&line) }?;
    }
    Ok(())
}

fn push_head(line: &mut String, node: Node) -> fmt::Result {
    OneLine(&mut *line).write_str(node.symbol())?;
    if matches!(node.kind(), Kind::Pattern | Kind::Error | Kind::Choice(_)) {
        write!(line, " {}", quoted(node.brief_text()))?;
    }
    line.push_str(&remark(node));
    if !node.is_token() && node.is_original() {
        line.push_str(" (original)");
    } else if !node.is_token() && node.is_computed() {
        line.push_str(" (computed)");
    }
    Ok(())
}

/// What every view puts after the node of a whole file, and after a token that a repair inserted.
pub fn remark(node: Node) -> String {
    let mut remark = String::new();
    if let Some(name) = node.whole_file() {
        // Writing to a string cannot fail.
        let _ = write!(OneLine(&mut remark), " ({name})");
    } else if node.is_missing() {
        remark.push_str(" (missing)");
    }
    remark
}

fn write_ascii(line: &str, out: &mut dyn Write) -> fmt::Result {
    line.chars().try_for_each(|c| match c {
        '…' => out.write_str("..."),
        _ if c.is_ascii() => out.write_char(c),
        _ => write!(out, "{}", c.escape_unicode()),
    })
}

/// Appends a value on one line, cut if it is long.
pub fn push_cut(line: &mut String, value: &dyn Display) {
    if cut(line, VALUE_LIMIT, |out| write!(out, "{value}")).is_err() {
        line.push_str(UNPRINTABLE);
    }
}
