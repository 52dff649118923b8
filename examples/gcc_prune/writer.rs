//! Prints what is kept: as a dump in GCC's own layout, as counts, as a map, or for Graphviz.

use std::io::{self, Write};

use super::prune::Pruned;
use super::reader::{Field, number};

/// Fields start in this column, and in every fifteenth after it. Past the last, a line is continued.
const FIRST_COLUMN: usize = 25;
const COLUMN_WIDTH: usize = 15;
const LAST_COLUMN: usize = 55;

/// The text of a `strg` without its padding. Printing stops at a NUL, so it may be shorter than `length`.
fn unpadded<'a>(padded: &'a [u8], length: &[u8], kind: &[u8]) -> &'a [u8] {
    let terminator = usize::from(kind != b"identifier_node");
    let trimmed =
        || &padded[..padded.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)];
    padded.get(..number(length).saturating_sub(terminator)).unwrap_or_else(trimmed)
}

/// One record, while it is written. GCC counts columns by what a field should take, not by what it does.
struct Layout {
    bytes: Vec<u8>,
    column: usize,
}

impl Layout {
    fn padded(&mut self, bytes: &[u8], width: usize) {
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len() + width.saturating_sub(bytes.len()), b' ');
    }

    fn align(&mut self) {
        let padding = (self.column - FIRST_COLUMN).next_multiple_of(COLUMN_WIDTH) + FIRST_COLUMN
            - self.column;
        if self.column > LAST_COLUMN {
            self.padded(b"\n", 1 + FIRST_COLUMN);
            self.column = FIRST_COLUMN;
        } else {
            self.padded(b"", padding);
            self.column += padding;
        }
    }

    /// `key: value`, with the value padded to `width`. It counts as `columns`.
    fn pair(&mut self, key: &[u8], value: &[u8], width: usize, columns: usize) {
        self.padded(key, 4);
        self.bytes.extend(b": ");
        self.padded(value, width);
        self.bytes.push(b' ');
        self.column += columns;
    }

    fn aligned(&mut self, key: &[u8], value: &[u8], width: usize) {
        self.align();
        self.pair(key, value, width, 7 + width.max(value.len()));
    }

    fn field(&mut self, field: Field, record: &[u8], kind: &[u8], section: &Pruned) {
        match field {
            Field::Edge { key, target, .. } => {
                let Some(target) = section.renumber(target) else { return };
                self.align();
                self.pair(key, format!("@{target}").as_bytes(), 7, 14);
            }
            Field::Source { file, line } => {
                self.align();
                self.pair(
                    b"srcp",
                    &[&record[file.clone()], b":", line].concat(),
                    file.len() + 7,
                    file.len() + 14,
                );
            }
            Field::Text { padded, length } => {
                match unpadded(padded, length, kind) {
                    text if kind == b"string_cst" => self.pair(b"strg", text, 7, 0),
                    text => self.aligned(b"strg", text, 7),
                }
                self.aligned(b"lngt", length, 7);
            }
            Field::Clause { name } => self.bytes.extend([name, b"\n"].concat()),
            Field::Plain { key: b"int", value } => self.bytes.extend([b"int: ", value].concat()),
            Field::Plain { key: key @ b"qual", value } => self.pair(key, value, 7, 14),
            Field::Plain { key: key @ b"valu", value } => self.aligned(key, value, 0),
            Field::Plain { key: b"", value } => {
                self.align();
                self.padded(value, 14);
                self.column += 14;
            }
            Field::Plain { key, value } => self.aligned(key, value, 7),
        }
    }
}

pub fn dump(sections: &[Pruned], out: &mut dyn Write) -> io::Result<()> {
    for section in sections {
        section.title.map_or(Ok(()), |title| out.write_all(&[b"\n", title, b"\n"].concat()))?;
        for (number, bytes, record) in section.kept() {
            let (kind, head) = (&bytes[record.kind], format!("@{number:<6} "));
            let mut layout = Layout { bytes: head.into_bytes(), column: FIRST_COLUMN };
            layout.padded(kind, 16);
            layout.bytes.push(b' ');
            record.fields.into_iter().for_each(|field| layout.field(field, bytes, kind, section));
            layout.bytes.push(b'\n');
            out.write_all(&layout.bytes)?;
        }
        section.title.map_or(Ok(()), |_| out.write_all(b"\n"))?;
    }
    Ok(())
}

pub fn stats(sections: &[Pruned], out: &mut dyn Write) -> io::Result<()> {
    let (mut nodes, mut edges) = (0, 0);
    for section in sections {
        let stays = |field: &&Field| matches!(field, Field::Edge { target, .. } if section.renumber(target).is_some());
        section.kept().for_each(|(.., record)| {
            (nodes, edges) = (nodes + 1, edges + record.fields.iter().filter(stays).count())
        });
    }
    writeln!(out, "nodes={nodes} edges={edges}")
}

/// A line `@old @new` for each kept node, under the title of its function.
pub fn map(sections: &[Pruned], out: &mut dyn Write) -> io::Result<()> {
    sections.iter().try_for_each(|section| {
        out.write_all(section.title.unwrap_or_default())?;
        let mut pairs = (1..).zip(&section.numbers).filter_map(|(old, &new)| Some((old, new?)));
        pairs.try_for_each(|(old, new)| writeln!(out, "@{old} @{new}"))
    })
}

/// The inside of a quoted label.
fn quoted(bytes: &[u8]) -> String {
    let escaped = |piece: &[u8]| {
        let ascii = piece.escape_ascii().to_string();
        ascii.replace('\\', r"\\").replace(r#"\\""#, r#"\""#).replace('&', "&amp;")
    };
    // Graphviz refuses a string that goes on for 16 KiB without a backslash.
    Vec::from_iter(bytes.chunks(2000).map(escaped)).join("\\\n")
}

pub fn dot(sections: &[Pruned], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph dump {{\n  node [shape=box];")?;
    for (index, section) in sections.iter().enumerate() {
        for (number, bytes, record) in section.kept() {
            let (kind, mut detail) = (&bytes[record.kind], String::new());
            for field in record.fields {
                match field {
                    Field::Edge { key, target, .. } => {
                        let Some(target) = section.renumber(target) else { continue };
                        writeln!(
                            out,
                            "  n{index}_{number} -> n{index}_{target} [label=\"{}\"];",
                            quoted(key)
                        )?;
                    }
                    Field::Text { padded, length } => {
                        detail = format!("\\n{}", quoted(unpadded(padded, length, kind)))
                    }
                    Field::Plain { key: b"int" | b"valu", value } => {
                        detail = format!("\\n{}", quoted(value))
                    }
                    _ => {}
                }
            }
            writeln!(out, "  n{index}_{number} [label=\"@{number} {}{detail}\"];", quoted(kind))?;
        }
    }
    writeln!(out, "}}")
}
