//! The readers of `.sdd`, yacc and EBNF, and what is done with a text that they accept.
//!
//! What follows a form feed is an input. Without one, it is the sample of the most similar classic.

#![no_main]

#[expect(dead_code, reason = "only the texts are needed")]
#[path = "../../specs/src/textbook.rs"]
mod classics;

use std::io::sink;

use attrgram_workbench::textbook::Program;
use attrgram_workbench::{Failure, Host, Message, Source, Syntax, Text, read, scaffold, transform};
use classics::{Classic, TEXTBOOK};

/// It words each message, and drops it.
struct Quiet;

impl Host for Quiet {
    fn bases(&self, _: &Source) -> Vec<Result<Source, Failure>> {
        Vec::new()
    }

    fn report(&self, message: Message) {
        message.render(false);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, input) = text.split_once('\u{c}').unwrap_or_else(|| (text, sample(text)));
    let file = |text: &str| Text { name: "fuzz".into(), text: text.into() };
    let syntax = if text.contains("%%") { Syntax::Yacc } else { Syntax::Ebnf };
    if let Ok(grammar) = read::grammar(&file(text), Some(syntax), &Quiet) {
        scaffold::spec(&grammar, "fuzz");
        let options = transform::Options { left_recursion: true, left_factor: true };
        let _ = transform::run(&grammar, options, &mut sink());
    } else if syntax == Syntax::Ebnf
        && let Ok(program) = Program::load(file(text), &Quiet)
        && let Some(run) = program.run(&file(input), &|_| Some("1".into()), &Quiet)
    {
        run.output(0);
        run.with_view(0, |view| view.to_string());
    }
});

fn sample(text: &str) -> &'static str {
    let shared_lines =
        |classic: &&Classic| classic.source.lines().filter(|line| text.contains(line)).count();
    TEXTBOOK.iter().max_by_key(shared_lines).map_or("", |classic| classic.sample)
}
