//! Parses many texts at once, with repairs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::diagnostics::{Finding, locate_findings};
use crate::evaluate::panic_message;
use crate::parse::Parser;
use crate::{Diagnostic, Span, Tree};

/// Less text than this is parsed sooner than a thread starts.
const BYTES_FOR_A_THREAD: usize = 1 << 15;

/// The parser as code, which gives up at an error.
type Coded = for<'src> fn(&'src str) -> Option<Tree<'src>>;

/// A tree, and the syntax errors that were repaired to make it.
pub(super) struct Parsed<'src> {
    pub tree: Tree<'src>,
    pub errors: Vec<Diagnostic>,
}

/// Takes the name and the text of each file, and gives their trees in the same order.
pub(super) fn parse_all<'src>(
    parser: &'static Parser,
    coded: Coded,
    files: &[(&'src str, &'src str)],
) -> Vec<Parsed<'src>> {
    let results: Vec<OnceLock<Parsed>> = files.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(name, text)) = files.get(index) else { return };
            results[index].get_or_init(|| parse(parser, coded, name, text));
        }
    };
    let bytes: usize = files.iter().map(|(_, text)| text.len()).sum();
    let wanted = files.len().min(bytes / BYTES_FOR_A_THREAD);
    if wanted > 1 {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            for _ in 1..wanted.min(cores) {
                // If no thread can be had, this one does its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    } else {
        work();
    }
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

fn parse<'src>(
    parser: &'static Parser,
    coded: Coded,
    name: &'src str,
    text: &'src str,
) -> Parsed<'src> {
    let attempt = || match coded(text) {
        Some(tree) => (tree, Vec::new()),
        None => parser.parse_repairing(text),
    };
    // A spec's `then` functions run in the lexer.
    let (tree, mut errors) =
        panic::catch_unwind(panic::AssertUnwindSafe(attempt)).unwrap_or_else(|payload| {
            let message = format!("a `then` function panicked: {}", panic_message(&*payload));
            let error = Finding::error(Span::default(), message);
            (parser.parse_repairing("").0, locate_findings("", vec![error]))
        });
    for error in &mut errors {
        error.file = name.into();
        error.labels.iter_mut().for_each(|label| label.file = name.into());
        error.fixes.iter_mut().for_each(|fix| fix.file = name.into());
    }
    Parsed { tree: tree.named(name), errors }
}
