//! A figure in Graphviz's DOT language.

use std::fmt::{self, Display};

use super::figure::{Card, CardKind, Figure, Flow, Port};
use super::figure::{INHERITED_FILL, LINE_INK, LINK_INK, TOKEN_FILL};
use crate::escape::Xml;

/// Displays as the figure's DOT.
pub(crate) struct Dot(pub Figure);

impl Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Figure { cards, arrows, links } = &self.0;
        writeln!(f, "digraph tree {{")?;
        let gap = if arrows.is_empty() { 0.3 } else { 0.6 };
        writeln!(f, "  graph [ordering=out, nodesep={gap}, ranksep={gap}];")?;
        writeln!(f, "  node [shape=plain, fontname=\"Courier\", fontsize=12];")?;
        writeln!(f, "  edge [dir=none, color=\"{LINE_INK}\"];")?;
        for (index, card) in cards.iter().enumerate() {
            write!(f, "  n{index} [label=<")?;
            write_label(card, f)?;
            if card.is_original {
                writeln!(f, ">, fontcolor=\"{LINE_INK}\"];")?;
            } else {
                writeln!(f, ">];")?;
            }
            if index > 0 {
                let style = if card.is_computed { " [style=dashed]" } else { "" };
                writeln!(f, "  n{} -> n{index}{style};", card.parent)?;
            }
        }
        if !arrows.is_empty() {
            writeln!(f, "  edge [dir=forward, constraint=false, arrowsize=0.6];")?;
        }
        let flow = |port: Port| cards[port.card].rows[port.row].flow;
        for &(from, to) in arrows {
            let end = |port: Port| {
                // Graphviz would take a loop from one side to the other through the box.
                let is_left = flow(port) == Flow::Inherited && from.card != to.card;
                format!("n{}:r{}:{}", port.card, port.row, if is_left { 'w' } else { 'e' })
            };
            writeln!(f, "  {} -> {} [color=\"{}\"];", end(from), end(to), flow(to).ink())?;
        }
        if !links.is_empty() {
            write!(f, "  edge [dir=forward, constraint=false, arrowsize=0.6, ")?;
            writeln!(f, "style=dotted, color=\"{LINK_INK}\"];")?;
        }
        for (Port { card, row }, to) in links {
            writeln!(f, "  n{card}:r{row} -> n{to};")?;
        }
        writeln!(f, "}}")
    }
}

fn write_label(card: &Card, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let border = u8::from(card.kind != CardKind::Note);
    write!(f, r#"<table border="{border}" cellborder="0" cellspacing="0" cellpadding="4""#)?;
    write!(f, r#" color="{LINE_INK}""#)?;
    if card.is_computed {
        f.write_str(r#" style="dashed""#)?;
    }
    if card.kind == CardKind::Token {
        write!(f, r#" bgcolor="{TOKEN_FILL}""#)?;
    }
    // Graphviz refuses an empty element.
    let title = Label(if card.title.is_empty() { " " } else { &card.title });
    match card.kind {
        CardKind::Inner => write!(f, "><tr><td><b>{title}</b></td></tr>")?,
        _ => write!(f, "><tr><td>{title}</td></tr>")?,
    }
    for (index, row) in card.rows.iter().enumerate() {
        write!(f, r#"<tr><td port="r{index}" align="left" balign="left""#)?;
        if row.flow == Flow::Inherited {
            write!(f, r#" bgcolor="{INHERITED_FILL}""#)?;
        }
        write!(f, r#"><font color="{}">{}"#, row.flow.ink(), row.flow.mark())?;
        for (number, line) in row.lines.iter().enumerate() {
            write!(f, "{} {}", if number == 0 { "" } else { "<br/>  " }, Label(line))?;
        }
        f.write_str("</font></td></tr>")?;
    }
    f.write_str("</table>")
}

/// Graphviz expands `\N` and its like even in HTML labels, and reads `]` as markup.
struct Label<'a>(&'a str);

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Xml(self.0).to_string().replace('\\', r"\\").replace(']', "&#93;"))
    }
}
