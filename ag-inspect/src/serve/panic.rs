//! Reports a panic in a spec's own code as an error at a place in the input.
//!
//! An evaluation keeps no note of where it is. Equations are pure, so after a panic the text is
//! evaluated again, with its steps recorded.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::fs;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Mutex;

use attrgram_engine::__private::internals::OneLine;
use attrgram_engine::__private::{Language, locate, render_all, trace as recording};
use attrgram_engine::Severity;

use super::suspects::{self, Suspect};
use crate::{Command, File, Status, execute, execute_on_files};

/// What the hook was told.
struct Panic {
    message: String,
    /// The file, line and column in the Rust source.
    location: (String, usize, usize),
    backtrace: Backtrace,
}

static LATEST: Mutex<Option<Panic>> = Mutex::new(None);

/// As [`execute`]. It takes over the panic hook, so it is for a program that does nothing else.
pub(super) fn execute_guarded(
    language: &Language,
    command: &Command,
    text: &str,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    panic::set_hook(Box::new(remember));
    let panic = match catch(|| execute(language, command, text, out, err)) {
        Ok(status) => return status,
        Err(Some(panic)) => panic,
        Err(None) => return Status::BadInput.report("the spec's own code panicked", err),
    };
    // If this fails there is nowhere left to say so.
    let _ = err.write_all(report(language, command, text, &panic).as_bytes());
    Status::BadInput
}

/// The same for [`execute_on_files`]. A workspace reports the panics of equations itself, so one
/// that gets here is from printing a value.
pub(super) fn execute_on_files_guarded(
    language: &Language,
    command: &Command,
    files: &[File],
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Status {
    panic::set_hook(Box::new(remember));
    catch(|| execute_on_files(language, command, files, out, err)).unwrap_or_else(|panic| {
        let detail = panic.map(|Panic { message, location: (file, line, column), .. }| {
            format!(": {}\nat {}:{line}:{column}", one_line(&message), one_line(&file))
        });
        let message = format!("the spec's own code panicked{}", detail.unwrap_or_default());
        Status::BadInput.report(&message, err)
    })
}

fn remember(info: &PanicHookInfo) {
    let place = info.location().map(|at| (at.file().into(), at.line() as _, at.column() as _));
    let panic = Panic {
        message: info.payload_as_str().unwrap_or("no message").to_owned(),
        location: place.unwrap_or_default(),
        backtrace: Backtrace::capture(),
    };
    let _ = LATEST.lock().map(|mut latest| latest.replace(panic));
}

fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Option<Panic>> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| LATEST.lock().ok()?.take())
}

fn report(language: &Language, command: &Command, text: &str, panic: &Panic) -> String {
    let mut suspects = replay(language, text, panic).unwrap_or_default();
    if let Some(code) = panic.code()
        && suspects.iter().any(|suspect| squeezed(&suspect.equation).contains(&code))
    {
        suspects.retain(|suspect| squeezed(&suspect.equation).contains(&code));
    }
    let places = suspects.iter().filter_map(|suspect| suspect.span);
    let place = places.reduce(|a, b| (a.start.min(b.start)..a.end.max(b.end)).into());
    let culprit = if suspects.is_empty() { "the spec's own code" } else { "an equation" };
    let message = format!("{culprit} panicked: {}", panic.message);
    let mut report = match place {
        Some(span) => {
            let (file_name, colour) = command.presentation();
            render_all(
                &locate(text, vec![(Severity::Error, span, message)]),
                file_name,
                text,
                colour,
            )
        }
        None => format!("error: {}\n", one_line(&message)),
    };
    report.truncate(report.trim_end().len());
    for (index, Suspect { equation, context, .. }) in suspects.iter().enumerate() {
        let lead = if index == 0 { "in" } else { "or in" };
        report += &format!("\n  {lead} {}  {}", one_line(equation), one_line(context));
    }
    let (file, line, column) = &panic.location;
    report += &format!("\n  at {}:{line}:{column}\n", one_line(file));
    if panic.backtrace.status() == BacktraceStatus::Captured {
        report += &panic.backtrace.to_string();
    }
    report
}

/// The equations that may have been running, if evaluating the text again panics in the same place.
fn replay(language: &Language, text: &str, panic: &Panic) -> Option<Vec<Suspect>> {
    let language = language.runnable().ok()?;
    let tree = catch(|| (language.parse)(text).0).ok()??;
    recording::start();
    let again = catch(|| language.annotate(&tree, &mut |_| {}));
    let steps = recording::finish();
    (again.err()??.location == panic.location).then(|| suspects::find(&tree, &steps))
}

impl Panic {
    /// The source from its location to the end of that statement or line, without blanks.
    fn code(&self) -> Option<String> {
        let (file, line, column) = &self.location;
        let source = fs::read_to_string(file).ok()?;
        let line = source.lines().nth(line.checked_sub(1)?)?;
        let rest = String::from_iter(line.chars().skip(column.checked_sub(1)?));
        Some(squeezed(rest.split([';', '}']).next()?.split("//").next()?))
    }
}

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

fn one_line(text: &str) -> String {
    let mut line = String::new();
    // Writing to a string cannot fail.
    let _ = std::fmt::Write::write_str(&mut OneLine(&mut line), text);
    line
}
