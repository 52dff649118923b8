//! What a command works on: one text, or the files of one program.

use attrgram_engine::__private::internals::with_diagnostics;
use attrgram_engine::__private::{
    AnyWorkspace, Inspect, Language, check_files, check_inspected, locate, printable, render_all,
    render_files,
};
use attrgram_engine::{Diagnostic, Error, Severity, Span, View};

/// One file of a program.
#[derive(Clone, Debug)]
pub struct File {
    /// What the spec and the diagnostics call it.
    pub name: String,
    /// Its text, or why that cannot be had.
    pub text: Result<String, String>,
}

/// A language with its input.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Text { language: &'a dyn Inspect, name: &'a str, text: &'a str },
    Files(&'a Program),
}

impl<'a> Subject<'a> {
    /// Shows the annotated tree, if there is one, and gives all the diagnostics.
    pub fn inspect(self, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic> {
        match self {
            Subject::Text { language, text, .. } => language.inspect(text, viewer),
            Subject::Files(program) => program.inspect(viewer),
        }
    }

    /// Draws diagnostics against their texts.
    pub fn render(self, diagnostics: &[Diagnostic], colour: bool) -> String {
        match self {
            Subject::Text { name, text, .. } => {
                render_all(diagnostics, name, text, colour) + &note_on_line_ends(name, text)
            }
            Subject::Files(program) => {
                let mut out =
                    render_files(diagnostics, &|name| program.workspace.text(name), colour);
                out.extend(self.texts().iter().map(|(name, text)| note_on_line_ends(name, text)));
                out
            }
        }
    }

    /// The number of expectations in its comments, or every failure.
    pub fn check_samples(self) -> Result<usize, Error> {
        match self {
            Subject::Text { language, text, .. } => check_inspected(language, text),
            Subject::Files(program) => {
                let mut checked = Ok(0);
                program.inspect(&mut |view| checked = check_files(view));
                checked
            }
        }
    }

    /// Each text, after the name that its nodes give as their file.
    pub fn texts(self) -> Vec<(&'a str, &'a str)> {
        match self {
            Subject::Text { text, .. } => vec![("", text)],
            Subject::Files(Program { workspace, .. }) => {
                let with_text = |name| Some((name, workspace.text(name)?));
                workspace.names().into_iter().filter_map(with_text).collect()
            }
        }
    }
}

/// Most patterns take a text whose lines end in CR alone for one line, so a comment may hide all
/// the rest of it with no error. The note is empty for any other text.
fn note_on_line_ends(name: &str, text: &str) -> String {
    if text.contains('\n') || !text.trim_end().contains('\r') {
        return String::new();
    }
    format!(
        "note: the lines of {} end in CR alone, so messages count them as one\n  \
         a comment may hide those after it; save it with LF or CRLF\n",
        printable(name)
    )
}

/// The files that a spec with `files` makes one tree of.
pub(crate) struct Program {
    pub workspace: Box<dyn AnyWorkspace>,
    /// An error for each file that is left out.
    unreadable: Vec<Diagnostic>,
}

impl Program {
    pub fn new(language: &Language, files: &[File]) -> Result<Program, String> {
        let mut workspace = language.new_workspace()?;
        workspace.explain();
        let mut unreadable = Vec::new();
        for File { name, text } in files {
            match text {
                Ok(text) => workspace.set(name, text),
                Err(problem) => unreadable.push(unreadable_file(name, problem)),
            }
        }
        Ok(Program { workspace, unreadable })
    }

    pub fn inspect(&self, viewer: &mut dyn FnMut(&View)) -> Vec<Diagnostic> {
        let mut diagnostics = self.workspace.diagnostics();
        diagnostics.extend_from_slice(&self.unreadable);
        diagnostics.sort_by(|a, b| a.file.cmp(&b.file));
        self.workspace.view("", &mut |view| viewer(&with_diagnostics(view, &diagnostics)));
        diagnostics
    }
}

/// The lines of `problem` after the first are advice.
fn unreadable_file(name: &str, problem: &str) -> Diagnostic {
    let (message, help) = match problem.split_once('\n') {
        Some((message, help)) => (message, Some(help.to_owned())),
        None => (problem, None),
    };
    let mut error = locate("", vec![(Severity::Error, Span::default(), message.into())]).remove(0);
    error.file = name.into();
    error.code = Some("unreadable".into());
    error.help = help;
    error
}
