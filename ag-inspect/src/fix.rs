//! `agc eval --fix`: prints a text with the fixes that its diagnostics offer.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use attrgram_engine::__private::{Inspect, printable, render_all};
use attrgram_engine::{Diagnostic, Span};

use crate::eval::has_error;
use crate::subject::{Program, Subject};
use crate::{File, Status};

/// How to report on the fixed text.
#[derive(Clone, Debug)]
pub struct Fixing {
    /// What diagnostics call the input.
    pub file_name: String,
    /// Whether diagnostics are coloured.
    pub colour: bool,
}

/// Writes the fixed text to `out`, and the diagnostics that it still has to `err`.
pub fn fix(
    language: &dyn Inspect,
    Fixing { file_name, colour }: &Fixing,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let diagnostics = language.inspect(text, &mut |_| {});
    let fixed = apply(text, edits(&diagnostics).remove("").unwrap_or_default());
    // A fix may settle other diagnostics, or bring one to light.
    let (name, remaining) = match fixed == text {
        true => (file_name.clone(), diagnostics),
        false => (format!("{file_name} (fixed)"), language.inspect(&fixed, &mut |_| {})),
    };
    let written = out.write_all(fixed.as_bytes()).and_then(|()| out.flush());
    // If this fails there is nowhere left to say so.
    let _ = err.write_all(render_all(&remaining, &name, &fixed, *colour).as_bytes());
    let status = if has_error(&remaining) { Status::BadInput } else { Status::Fine };
    status.after_writing(written, err)
}

/// The same for the files of a program. Of several it writes those that change, each under its name.
pub(crate) fn fix_files(
    program: &mut Program,
    files: &[File],
    fixing: &Fixing,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    let diagnostics = program.inspect(&mut |_| {});
    let mut edits = edits(&diagnostics);
    let mut printed = String::new();
    for File { name, text } in files {
        let Ok(text) = text else { continue };
        let fixed = apply(text, edits.remove(name.as_str()).unwrap_or_default());
        if files.len() == 1 {
            printed += &fixed;
        } else if fixed != *text {
            let line_end = if fixed.ends_with('\n') { "" } else { "\n" };
            printed += &format!("==> {} <==\n{fixed}{line_end}", printable(name));
        }
        program.workspace.set(name, &fixed);
    }
    let remaining = program.inspect(&mut |_| {});
    let written = out.write_all(printed.as_bytes()).and_then(|()| out.flush());
    // If this fails there is nowhere left to say so.
    let _ = err.write_all(Subject::Files(program).render(&remaining, fixing.colour).as_bytes());
    let status = if has_error(&remaining) { Status::BadInput } else { Status::Fine };
    status.after_writing(written, err)
}

/// A place, and its new text.
type Edit<'a> = (Span, &'a str);

/// The first fix of each diagnostic, by the file that it changes.
fn edits(diagnostics: &[Diagnostic]) -> BTreeMap<&str, Vec<Edit<'_>>> {
    let mut seen = HashSet::new();
    let mut edits = BTreeMap::<_, Vec<_>>::new();
    for diagnostic in diagnostics {
        let Some(fix) = diagnostic.fixes.first() else { continue };
        let edit = (fix.span, fix.new_text.as_str());
        // Two uses of a name ask for one declaration, but two open brackets need two `)`.
        if seen.insert((&fix.file, edit)) || diagnostic.code.as_deref() == Some("syntax") {
            edits.entry(fix.file.as_str()).or_default().push(edit);
        }
    }
    edits
}

/// Makes the edits from left to right, and leaves out any that overlaps one already made. At one
/// place the shorter goes first, and among equals the earlier.
fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let has_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    let mut fixed = String::with_capacity(text.len());
    let mut copied = 0;
    for (span, new_text) in edits {
        let start = boundary(text, span.start);
        if start < copied {
            continue;
        }
        fixed += &text[copied..start];
        match has_crlf {
            true => fixed += &new_text.replace("\r\n", "\n").replace('\n', "\r\n"),
            false => fixed += new_text,
        }
        copied = boundary(text, span.end);
    }
    fixed + &text[copied..]
}

/// The nearest offset that is after a byte order mark, and not within a CRLF.
fn boundary(text: &str, offset: usize) -> usize {
    let (before, after) = text.split_at(offset);
    if before.is_empty() && after.starts_with('\u{feff}') {
        '\u{feff}'.len_utf8()
    } else if before.ends_with('\r') && after.starts_with('\n') {
        offset - 1
    } else {
        offset
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, edits: &[(usize, usize, &str)]) -> String {
        apply(text, edits.iter().map(|&(start, end, new)| (Span::new(start, end), new)).collect())
    }

    #[test]
    fn insertions_at_one_place_keep_their_order_and_precede_a_replacement() {
        assert_eq!(edited("ab", &[(1, 2, "B"), (1, 1, ")"), (1, 1, "]"), (2, 2, ";")]), "a)]B;");
    }

    #[test]
    fn of_two_that_overlap_the_leftmost_is_made() {
        assert_eq!(edited("abcd", &[(1, 3, "Y"), (0, 2, "X"), (1, 1, "!"), (2, 3, "Z")]), "XZd");
        assert_eq!(edited("abcd", &[(0, 3, "Y"), (0, 2, "X"), (0, 2, "Z")]), "Xcd");
    }

    #[test]
    fn line_ends_and_a_byte_order_mark_survive() {
        let text = "\u{feff}a\r\nb\r\n";
        assert_eq!(edited(text, &[(0, 0, "x\n"), (5, 5, ";")]), "\u{feff}x\r\na;\r\nb\r\n");
        assert_eq!(edited(text, &[(0, 5, "y")]), "\u{feff}y\r\nb\r\n");
        assert_eq!(edited("a\nb", &[(0, 0, "x\n")]), "x\na\nb");
    }
}
