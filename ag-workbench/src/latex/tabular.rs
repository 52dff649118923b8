//! A table as `tabular`s, each small enough for a slide and for TeX's limits.

use std::io::{self, Write};

use attrgram_engine::__private::{Document, Package};

use super::cell::{Cell, Line};

/// A table with more lines, or more columns of text, is continued in another `tabular`.
const LINES: usize = 30;
const WIDTH: usize = 150;
/// What stands between two columns, in columns of text.
const GAP: usize = 2;
/// The most `tabular`s in a file.
const MAX_BLOCKS: usize = 500;
const MAX_CELLS: usize = 100_000;

pub struct Column {
    /// `l`, `c` or `r`.
    pub align: char,
    pub head: Cell,
    /// Neighbours with the same group have no line between them. Its name stands above their heads.
    pub group: &'static str,
}

#[derive(Default)]
pub struct Table {
    pub title: Option<Cell>,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    /// Whether there are lines between all rows and all columns.
    pub is_ruled: bool,
    /// Whether there is some room between rows.
    pub is_spaced: bool,
}

impl Table {
    /// Each column is given by its alignment and its head.
    pub fn new(columns: &[(char, &str)], rows: impl IntoIterator<Item = Vec<Cell>>) -> Table {
        let column =
            |&(align, head): &(char, &str)| Column { align, head: Cell::of(head), group: "" };
        let columns = columns.iter().map(column).collect();
        Table { columns, rows: rows.into_iter().collect(), ..Table::default() }
    }

    pub fn titled(self, title: Cell) -> Table {
        Table { title: Some(title), ..self }
    }

    /// The `tabular`s of a table that is continued below.
    pub fn blocks(&self) -> Vec<String> {
        self.parts(&[(0..self.columns.len()).collect()], LINES).map(|part| part.tex).collect()
    }

    /// The same, and also continued to the right, where the first column is repeated.
    pub fn grid_blocks(&self) -> Vec<String> {
        let mut bands = vec![vec![0]];
        let mut used = 0;
        for index in 1..self.columns.len() {
            let widths = self.rows.iter().map(|row| row[index].width());
            let width = GAP + widths.fold(self.columns[index].head.width(), usize::max);
            if used > 0 && used + width > WIDTH {
                bands.push(vec![0]);
                used = 0;
            }
            used += width;
            bands.last_mut().expect("there is a first band").push(index);
        }
        self.parts(&bands, LINES).map(|part| part.tex).collect()
    }

    /// The `tabular`s of a narrow table, whose parts stand side by side like a newspaper's columns.
    pub fn abreast_blocks(&self) -> Vec<String> {
        let mut pages: Vec<Line> = Vec::new();
        for part in self.parts(&[(0..self.columns.len()).collect()], LINES / 2) {
            match pages.last_mut() {
                Some(page) if page.width + part.width <= WIDTH * 2 / 3 => {
                    page.tex.extend([" &\n", &part.tex]);
                    page.width += part.width;
                }
                _ => pages.push(part),
            }
        }
        let block = |page: Line| {
            let columns = "l".repeat(page.tex.matches(r"\begin{tabular}").count());
            format!("\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n{}\n\\end{{tabular}}", page.tex)
        };
        pages.into_iter().map(block).collect()
    }

    /// For each band of columns, parts of up to `limit` lines. Only a row that is longer is broken.
    fn parts(&self, bands: &[Vec<usize>], limit: usize) -> impl Iterator<Item = Line> {
        let mut pages = vec![vec![]];
        let mut used = 0;
        for row in &self.rows {
            let height = row.iter().map(|cell| cell.lines.len()).fold(1, usize::max);
            for line in 0..height {
                let needed = if line == 0 { height } else { 1 };
                if used > 0 && used + needed > limit {
                    pages.push(vec![]);
                    used = 0;
                }
                used += 1;
                pages.last_mut().expect("there is a first page").push((&row[..], line));
            }
        }
        pages.into_iter().flat_map(move |page| bands.iter().map(move |band| self.part(band, &page)))
    }

    /// `lines` gives each line as a row, and its number in that row.
    fn part(&self, band: &[usize], lines: &[(&[Cell], usize)]) -> Line {
        let columns = Vec::from_iter(band.iter().map(|&index| &self.columns[index]));
        let mut tex = format!("\\begin{{tabular}}[t]{{{}}}\n", self.preamble(&columns));
        tex += &self.head(&columns);
        let mut widths = Vec::from_iter(columns.iter().map(|column| column.head.width()));
        for (number, &(row, line)) in lines.iter().enumerate() {
            let is_between_rows = line == 0 && number > 0;
            if is_between_rows && self.is_ruled {
                tex += "\\hline\n";
            } else if is_between_rows && self.is_spaced {
                tex += "\\noalign{\\smallskip}\n";
            }
            let cells = Vec::from_iter(band.iter().map(|&index| &row[index]));
            tex += &row_line(&cells, line);
            for (width, cell) in widths.iter_mut().zip(cells) {
                *width = cell.width().max(*width);
            }
        }
        if self.is_ruled || self.has_head() {
            tex += "\\hline\n";
        }
        tex += r"\end{tabular}";
        if let Some(title) = &self.title {
            let title = String::from_iter((0..title.lines.len()).map(|at| row_line(&[title], at)));
            tex = format!("\\begin{{tabular}}{{@{{}}l@{{}}}}\n{title}{tex}\n\\end{{tabular}}");
        }
        Line { tex, width: widths.iter().map(|width| width + GAP).sum() }
    }

    fn preamble(&self, columns: &[&Column]) -> String {
        let has_line = |left: &Column, right: &Column| self.is_ruled || left.group != right.group;
        let aligns = |run: &[&Column]| String::from_iter(run.iter().map(|column| column.align));
        Vec::from_iter(columns.chunk_by(|a, b| !has_line(a, b)).map(aligns)).join("|")
    }

    fn has_head(&self) -> bool {
        self.columns.iter().any(|column| column.head.width() > 0)
    }

    fn head(&self, columns: &[&Column]) -> String {
        let mut tex = String::from(if self.is_ruled || self.has_head() { "\\hline\n" } else { "" });
        if columns.iter().any(|column| !column.group.is_empty()) {
            let groups = Vec::from_iter(columns.chunk_by(|a, b| a.group == b.group));
            let name = |(number, group): (usize, &&[&Column])| {
                let line = if number < groups.len() { "|" } else { "" };
                format!(r"\multicolumn{{{}}}{{c{line}}}{{{}}}", group.len(), group[0].group)
            };
            tex += &Vec::from_iter((1..).zip(&groups).map(name)).join(" & ");
            tex += " \\\\\n";
        }
        if self.has_head() {
            let heads = Vec::from_iter(columns.iter().map(|column| &column.head));
            let height = heads.iter().map(|head| head.lines.len()).fold(1, usize::max);
            tex.extend((0..height.min(LINES)).map(|line| row_line(&heads, line)));
            tex += "\\hline\n";
        }
        tex
    }
}

fn row_line(cells: &[&Cell], line: usize) -> String {
    let texts = cells.iter().map(|cell| cell.lines.get(line).map_or("", |line| &line.tex));
    Vec::from_iter(texts).join(" & ") + " \\\\\n"
}

/// Refuses a table with too many cells.
pub fn check_cells(count: usize) -> io::Result<()> {
    check(count, MAX_CELLS, "cells")
}

/// Refuses early what [`write_file`] would.
pub fn check_lines(count: usize) -> io::Result<()> {
    check(count, MAX_BLOCKS * LINES, "lines")
}

fn check(count: usize, limit: usize, things: &str) -> io::Result<()> {
    if count <= limit {
        return Ok(());
    }
    let message = format!(
        "in LaTeX it would have {count} {things}, and the limit is {limit}\n\
         use a smaller grammar or input, or `--format text`"
    );
    Err(io::Error::new(io::ErrorKind::InvalidData, message))
}

/// Writes `tabular`s as one file.
pub fn write_file(blocks: &[String], out: &mut dyn Write) -> io::Result<()> {
    check(blocks.len(), MAX_BLOCKS, "pages")?;
    write!(out, "{}", Document { package: Package::Graphicx, blocks })
}
