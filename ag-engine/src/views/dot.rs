//! A figure in Graphviz's DOT language.

use std::fmt::{self, Display};

use super::figure::{Card, CardKind, Figure, Flow, Port};
use super::figure::{INHERITED_FILL, LINE_INK, LINK_INK, TOKEN_FILL};
use super::sheet::Sheet;
use crate::escape::Xml;

/// Displays as the sheet's DOT.
pub struct Dot<'a>(pub &'a Sheet);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_arrows = match self.0 {
            Sheet::One(figure) => !figure.arrows.is_empty(),
            Sheet::Several(panels) => panels.iter().any(|(_, figure)| !figure.arrows.is_empty()),
        };
        writeln!(f, "digraph tree {{")?;
        let gap = if has_arrows { 0.6 } else { 0.3 };
        writeln!(f, "  graph [ordering=out, nodesep={gap}, ranksep={gap}];")?;
        writeln!(f, "  node [shape=plain, fontname=\"Courier\", fontsize=12];")?;
        writeln!(f, "  edge [dir=none, color=\"{LINE_INK}\"];")?;
        match self.0 {
            Sheet::One(figure) => write_figure(figure, "n", f)?,
            Sheet::Several(panels) => {
                for (number, (caption, figure)) in (1..).zip(panels) {
                    writeln!(f, "  subgraph cluster{number} {{")?;
                    let label = Label(caption);
                    writeln!(f, "  graph [label=<{label}>, fontname=\"Courier\", peripheries=0];")?;
                    write_figure(figure, &format!("t{number}n"), f)?;
                    writeln!(f, "  }}")?;
                }
            }
        }
        writeln!(f, "}}")
    }
}

/// The name of each node is `n` and its number.
fn write_figure(figure: &Figure, n: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Figure { cards, arrows, links, operands } = figure;
    for (index, card) in cards.iter().enumerate() {
        write!(f, "  {n}{index} [label=<")?;
        write_label(card, f)?;
        if card.is_original {
            writeln!(f, ">, fontcolor=\"{LINE_INK}\"];")?;
        } else {
            writeln!(f, ">];")?;
        }
        if index > 0 && operands.is_empty() {
            let style = if card.is_computed { " [style=dashed]" } else { "" };
            writeln!(f, "  {n}{} -> {n}{index}{style};", card.parent)?;
        }
    }
    write_operands(operands, n, f)?;
    if !arrows.is_empty() {
        writeln!(f, "  edge [dir=forward, constraint=false, arrowsize=0.6];")?;
    }
    let row = |port: Port| &cards[port.card].rows[port.row];
    for &(from, to) in arrows {
        let end = |port: Port| {
            // Graphviz would take a loop from one side to the other through the box.
            let is_left = row(port).flow == Flow::Inherited && from.card != to.card;
            format!("{n}{}:r{}:{}", port.card, port.row, if is_left { 'w' } else { 'e' })
        };
        writeln!(f, "  {} -> {} [color=\"{}\"];", end(from), end(to), row(from).ink)?;
    }
    if !links.is_empty() {
        write!(f, "  edge [dir=forward, constraint=false, arrowsize=0.6, ")?;
        writeln!(f, "style=dotted, color=\"{LINK_INK}\"];")?;
    }
    for (Port { card, row }, to) in links {
        writeln!(f, "  {n}{card}:r{row} -> {n}{to};")?;
    }
    Ok(())
}

/// Graphviz cannot keep shared operands in order, so a node that has one numbers its edges.
fn write_operands(operands: &[Vec<usize>], n: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut uses = vec![0; operands.len()];
    operands.iter().flatten().for_each(|&operand| uses[operand] += 1);
    for (card, own) in operands.iter().enumerate() {
        let is_numbered = own.len() > 1 && own.iter().any(|&operand| uses[operand] > 1);
        for (number, operand) in (1..).zip(own) {
            write!(f, "  {n}{card} -> {n}{operand}")?;
            if is_numbered {
                write!(f, " [label={number}, fontsize=9]")?;
            }
            writeln!(f, ";")?;
        }
    }
    Ok(())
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
        write!(f, r#"><font color="{}">{}"#, row.ink, row.flow.mark())?;
        for (number, line) in row.lines.iter().enumerate() {
            let indent = if row.flow == Flow::Whole { "" } else { "  " };
            if number > 0 {
                write!(f, "<br/>{indent}")?;
            }
            write!(f, " {}", Label(line))?;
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
