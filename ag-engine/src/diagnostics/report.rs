//! The one adapter over ariadne.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;

use ariadne::{Color, Config, IndexType, LabelAttach, ReportKind, Source};

use super::Severity;
use super::excerpt::{Ends, Excerpt};
use super::gutter::{FILE_MARK, Section, renumber};
use super::position::Positions;
use crate::escape::OneLine;
use crate::span::Span;

/// A message with the places it is about, ready to be drawn.
///
/// ```
/// use attrgram::__private::{Underline, Report};
/// use attrgram::{Severity, Span};
///
/// let text = "let x = 1;\nprint y;\n";
/// let report = Report {
///     severity: Severity::Error,
///     message: "`y` is not declared",
///     labels: vec![Underline { file: "demo", text, span: Span::new(17, 18), message: "used here" }],
///     notes: vec![],
///     help: Some("did you mean `x`?"),
/// };
/// assert!(report.render(false).contains("demo:2:7"));
/// ```
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// The headline.
    pub message: &'a str,
    /// The places, in any files. The first is the primary one.
    pub labels: Vec<Underline<'a>>,
    /// Background; each note may have several lines.
    pub notes: Vec<&'a str>,
    /// What to do about it; it may have several lines.
    pub help: Option<&'a str>,
}

/// A place that a [`Report`] underlines. The example there has one.
#[derive(Clone, Copy, Debug)]
pub struct Underline<'a> {
    /// The name to show for the file.
    pub file: &'a str,
    /// The whole text of the file.
    pub text: &'a str,
    /// The place. If it does not fit the text, the nearest place that does is shown.
    pub span: Span,
    /// What to say of the place. If it is empty, the pointer says "here".
    pub message: &'a str,
}

impl<'a> Underline<'a> {
    /// The labels of a report whose primary place this is.
    pub fn before(self, mut others: Vec<Underline<'a>>) -> Vec<Underline<'a>> {
        // A label at the same place says more than a second pointer would.
        match others.iter().position(|other| (other.file, other.span) == (self.file, self.span)) {
            Some(index) => others[..=index].rotate_right(1),
            None => others.insert(0, self),
        }
        others
    }
}

/// A file's index and a range of characters in its excerpt.
type Place = (usize, Range<usize>);

impl Report<'_> {
    /// Draws the report, ending with a line break.
    ///
    /// Any span and any text will do. Long lines are shortened around the labels, and control
    /// characters are escaped wherever they come from.
    pub fn render(&self, colour: bool) -> String {
        let text = self.labels.first().map_or("", |primary| primary.text);
        self.render_with(&mut Positions::new(text), None, colour)
    }

    /// Takes the positions of the primary label's text, so that many reports can read it once.
    pub(super) fn render_with(
        &self,
        primary: &mut Positions<'_>,
        code: Option<&str>,
        colour: bool,
    ) -> String {
        let mut sections = Vec::new();
        let mut sources = Vec::new();
        let mut pointers = Vec::new();
        for (file, labels) in self.labels_by_file().iter().enumerate() {
            let mut own = Positions::new(labels[0].text);
            let mut locate = |label: &&Underline<'_>| match file {
                0 => Ends::of(label.span, primary),
                _ => Ends::of(label.span, &mut own),
            };
            let spans: Vec<_> = labels.iter().map(&mut locate).collect();
            let excerpt = Excerpt::new(labels[0].text, &spans);
            for (label, &ends) in labels.iter().zip(&spans) {
                let message = if label.message.is_empty() { "here" } else { label.message };
                let pointer = ariadne::Label::new((file, excerpt.range(ends)))
                    .with_message(one_line(message))
                    .with_color(self.colour_of(pointers.is_empty()));
                // ariadne opens a new section whenever a label ends on an earlier line than the
                // one before it. Within a line, going from the right keeps pointers from crossing.
                pointers.push(((file, ends.last.line, Reverse(ends.first.offset)), pointer));
            }
            let first = spans[0].first;
            let heading = format!("{}:{}:{}", one_line(labels[0].file), first.line, first.column);
            sections.push(Section { heading, line_numbers: excerpt.line_numbers });
            sources.push(Source::from(excerpt.text));
        }
        pointers.sort_by_key(|&(order, _)| order);
        let pointers = pointers.into_iter().zip(0..).map(|((_, p), order)| p.with_order(order));

        let mut picture = self.draw(pointers, sources, colour);
        // As rustc has it. ariadne would put the code first, ahead of the word that scripts look for.
        if let Some(code) = code {
            picture = picture.replacen(':', &format!("[{}]:", one_line(code)), 1);
        }
        if sections.is_empty() {
            picture + &self.footnotes()
        } else {
            renumber(&picture, &sections)
        }
    }

    /// The labels of each file, with files and labels in order of appearance.
    fn labels_by_file(&self) -> Vec<Vec<&Underline<'_>>> {
        let mut files: Vec<Vec<&Underline<'_>>> = Vec::new();
        for label in &self.labels {
            let is_same =
                |other: &Underline<'_>| other.file == label.file && other.text == label.text;
            match files.iter_mut().find(|labels| is_same(labels[0])) {
                Some(labels) => labels.push(label),
                None => files.push(vec![label]),
            }
        }
        files
    }

    fn colour_of(&self, is_primary: bool) -> Color {
        match self.severity {
            _ if !is_primary => Color::Cyan,
            Severity::Error => Color::Red,
            Severity::Warning => Color::Yellow,
        }
    }

    fn draw(
        &self,
        pointers: impl Iterator<Item = ariadne::Label<Place>>,
        sources: Vec<Source>,
        colour: bool,
    ) -> String {
        let kind = match self.severity {
            Severity::Error => ReportKind::Error,
            Severity::Warning => ReportKind::Warning,
        };
        let config = Config::new()
            .with_color(colour)
            .with_index_type(IndexType::Char)
            .with_label_attach(LabelAttach::Start);
        // The configuration goes first: labels lose their colour as they are added.
        let mut report = ariadne::Report::build(kind, (0, 0..0))
            .with_config(config)
            .with_message(one_line(self.message))
            .with_labels(pointers);
        report.with_notes(self.notes.iter().map(|note| paragraph(note, "\n")));
        report.with_helps(self.help.map(|help| paragraph(help, "\n")));

        let mut picture = Vec::new();
        report
            .finish()
            .write(Excerpts(sources), &mut picture)
            .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&picture).into_owned()
    }

    /// The help and notes of a report with no labels, which ariadne would leave out.
    fn footnotes(&self) -> String {
        let help = self.help.iter().map(|help| ("Help", help));
        let notes = self.notes.iter().map(|note| ("Note", note));
        let footnote =
            |(title, text): (_, &&str)| format!("  {title}: {}\n", paragraph(text, "\n        "));
        help.chain(notes).map(footnote).collect()
    }
}

/// ariadne's sources, by file index. The true headings are filled in afterwards.
struct Excerpts(Vec<Source>);

impl ariadne::Cache<usize> for Excerpts {
    type Storage = String;

    fn fetch(&mut self, file: &usize) -> Result<&Source, impl std::fmt::Debug> {
        self.0.get(*file).ok_or("no such excerpt")
    }

    fn display<'a>(&self, _: &'a usize) -> Option<impl std::fmt::Display + 'a> {
        Some(FILE_MARK)
    }
}

fn one_line(text: &str) -> String {
    let mut out = OneLine(String::new());
    out.write_str(text).expect("writing to a string cannot fail");
    out.0
}

/// Escapes each line of a note, and joins them again with `separator`.
fn paragraph(text: &str, separator: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| one_line(&line.replace('\t', "    "))).collect();
    lines.join(separator)
}
