//! Turns each cell of a Markdown table into a line, and drops the markup.
//!
//! ```text
//! | Production | Rules                  |
//! |------------|------------------------|          E → T
//! | `E → T`    | `E.a = 1`<br>`E.b = 2` |    ─►      E.a = 1
//!                                                    E.b = 2
//! ```

use attrgram_engine::Span;

use super::source::Source;
use crate::spelling::ARROWS;

/// Markup that counts even between backticks.
const BREAKS: [(&str, &str); 5] =
    [("<br>", "\n "), ("<br/>", "\n "), ("<br />", "\n "), ("<BR>", "\n "), ("\\|", "|")];

const MARKUP: [(&str, &str); 18] = [
    ("<sub>", "_"),
    ("</sub>", ""),
    ("<code>", ""),
    ("</code>", ""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
    ("&quot;", "\""),
    ("&#124;", "|"),
    ("&vert;", "|"),
    ("&nbsp;", " "),
    ("&emsp;", " "),
    ("&rarr;", "→"),
    ("&epsilon;", "ε"),
    ("\\*", "*"),
    ("\\_", "_"),
    ("\\<", "<"),
    ("\\>", ">"),
];

/// The headings of columns that hold no part of a definition.
const REMARKS: [&str; 6] = ["comment", "remark", "note", "explanation", "description", "meaning"];

/// Copies the lines of a file into `source`.
pub fn unwrap(file: &str, lines: &[Span], source: &mut Source) {
    // Inside a table: for each column, whether it holds remarks.
    let mut table: Option<Vec<bool>> = None;
    for (index, &line) in lines.iter().enumerate() {
        let text = file[line.range()].trim_start_matches(['\u{feff}', ' ', '\t']);
        let is_header = text.contains('|')
            && lines.get(index + 1).is_some_and(|next| is_ruler(&file[next.range()]));
        if is_header && table.is_none() && !ARROWS.iter().any(|arrow| text.contains(arrow)) {
            let headings =
                cells(file, line).into_iter().map(|cell| file[cell.range()].to_lowercase());
            table =
                Some(headings.map(|text| REMARKS.iter().any(|word| text.contains(word))).collect());
        } else if is_ruler(text) || text.starts_with("```") || text.starts_with("~~~") {
            // A ruler or a fence holds nothing.
        } else if is_header || (table.is_some() && text.contains('|')) {
            row(file, line, table.get_or_insert_default(), source);
        } else {
            table = table.filter(|_| text.trim().is_empty() && continues(file, lines, index));
            if text
                .trim_start_matches(|c: char| "-*.) ".contains(c) || c.is_ascii_digit())
                .starts_with('`')
                && text.matches('`').count().is_multiple_of(2)
            {
                unmark(file, line, source);
            } else {
                source.copy(file, line);
            }
        }
        source.push("\n", Span::new(line.end, line.end));
    }
}

/// Whether the table goes on after a blank line.
fn continues(file: &str, lines: &[Span], index: usize) -> bool {
    let line =
        |offset| lines.get(index + offset).map_or("", |line: &Span| file[line.range()].trim());
    line(1).starts_with('|') && line(1).ends_with('|') && !is_ruler(line(2))
}

/// `|:--|:--|`
fn is_ruler(line: &str) -> bool {
    let line = line.trim();
    let cells: Vec<&str> = line.trim_matches(['|', '+']).split(['|', '+']).map(str::trim).collect();
    let is_dashes = |cell: &&str| cell.contains('-') && cell.chars().all(|c| c == '-' || c == ':');
    let is_wide = line.contains("---") || (cells.len() > 1 && line.contains('|'));
    line.contains(['|', '+']) && is_wide && cells.iter().all(is_dashes)
}

fn row(file: &str, line: Span, is_remark: &[bool], source: &mut Source) {
    let mut is_first = true;
    for (column, cell) in cells(file, line).into_iter().enumerate() {
        let text = &file[cell.range()];
        let is_number =
            column == 0 && text.chars().all(|c| c.is_ascii_digit() || "().*".contains(c));
        let is_blank = text.chars().all(|c| "-–—".contains(c));
        if is_number || is_blank || is_remark.get(column) == Some(&true) {
            continue;
        }
        source.push(if is_first { " " } else { "\n " }, Span::new(cell.start, cell.start));
        unmark(file, cell, source);
        is_first = false;
    }
}

/// The cells of a row, without the blanks around them.
fn cells(file: &str, line: Span) -> Vec<Span> {
    let trimmed = |part: Span| {
        let text =
            file[part.range()].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let start = part.end - text.len();
        Span::new(start, start + text.trim_end().len())
    };
    let mut line = trimmed(line);
    line.start += usize::from(file[line.range()].starts_with('|'));
    let text = &file[line.range()];
    let has_code = text.matches('`').count().is_multiple_of(2);
    let mut cells = vec![];
    let mut start = line.start;
    let mut in_code = false;
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        in_code ^= c == '`' && has_code;
        let is_doubled =
            after.starts_with('|') || (before.ends_with('|') && !before.ends_with("\\|"));
        if c == '|' && !in_code && !before.ends_with('\\') && (!is_doubled || after.len() <= 1) {
            cells.push(trimmed(Span::new(start, line.start + at)));
            start = line.start + at + 1;
        }
    }
    cells.push(trimmed(Span::new(start, line.end)));
    cells
}

/// Copies a cell without its markup.
fn unmark(file: &str, cell: Span, source: &mut Source) {
    let has_bold = file[cell.range()].matches("**").count().is_multiple_of(2);
    let bold = [("**", "")].into_iter().filter(|_| has_bold);
    let mut in_code = false;
    let mut at = cell.start;
    while let Some(c) = file[at..cell.end].chars().next() {
        let markup = MARKUP.into_iter().chain(bold.clone()).filter(|_| !in_code);
        let mut known = BREAKS.into_iter().chain([("`", "")]).chain(markup);
        let found = known.find(|(written, _)| file[at..cell.end].starts_with(written));
        let part = Span::new(at, at + found.map_or(c.len_utf8(), |(written, _)| written.len()));
        match found {
            Some((_, meant)) => source.push(meant, part),
            None => source.copy(file, part),
        }
        in_code ^= c == '`';
        at = part.end;
    }
}
