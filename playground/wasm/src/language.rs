//! A grammar that is ready for inputs, and the trees of one.

use attrgram_engine::View;
use attrgram_workbench::parse::{self, Method, Parse, Parser, Show};
use attrgram_workbench::spec::Compilation;
use attrgram_workbench::textbook::{self, Program, Run};
use attrgram_workbench::{Failure, Grammar, Host, Text, read};

use crate::faults::Faults;
use crate::notation::Notation;
use crate::request::{GRAMMAR, Request};

/// The most trees of an ambiguous input to choose among.
const MAX_TREES: u16 = 20;
/// The most steps of a parse by backtracking.
const MAX_STEPS: usize = 10_000;

pub enum Language {
    /// Its rules can be run.
    Rules(Box<Program>),
    /// It has no rules, or they are Rust.
    Syntax(Box<Grammar>),
}

pub enum Trees<'a> {
    Annotated(Run<'a>),
    Bare(Parse<'a>),
}

impl Language {
    /// Reports all the grammar's faults.
    pub fn load(request: &Request, notation: Notation, faults: &Faults) -> Option<Language> {
        let grammar = match notation {
            Notation::Definition => {
                let program = faults.accept(Program::load(request.definition(), faults))?;
                return Some(Language::Rules(Box::new(program)));
            }
            Notation::Grammar(_) => productions(request, notation, faults),
            Notation::Spec => {
                faults.accept(Compilation::of_source(&request.source(), faults))?.report(faults);
                productions(request, notation, &Faults::default())
            }
        };
        Some(Language::Syntax(Box::new(faults.accept(grammar)?)))
    }

    /// The names of the attributes that the root inherits.
    pub fn inputs(&self) -> Vec<&str> {
        match self {
            Language::Rules(program) => program.inputs(),
            Language::Syntax(_) => Vec::new(),
        }
    }

    /// Reports all the input's faults. If there are trees, there is at least one.
    pub fn trees<'a>(&'a self, request: &'a Request, faults: &Faults) -> Option<Trees<'a>> {
        match self {
            Language::Rules(program) => {
                let run = program.run(&request.input, &|name| request.given(name), faults)?;
                Some(Trees::Annotated(run))
            }
            Language::Syntax(grammar) => {
                let parser = faults.accept(parser(grammar, Method::Any, Show::Tree))?;
                parse_or_repair(&parser, &request.input, faults).map(Trees::Bare)
            }
        }
    }
}

impl Trees<'_> {
    pub fn count(&self) -> usize {
        match self {
            Trees::Annotated(run) => run.count(),
            Trees::Bare(parse) => parse.count(),
        }
    }

    /// Shows the tree that the request chooses.
    pub fn with_view<T>(
        &self,
        request: &Request,
        viewer: impl FnOnce(View) -> T,
    ) -> Result<T, Failure> {
        let result = request.result(self.count());
        match self {
            Trees::Annotated(run) => Ok(run.with_view(result, viewer)),
            Trees::Bare(parse) => parse.with_view(result, viewer),
        }
    }
}

/// A repair's errors take the place of the parser's. A blank input is not repaired.
fn parse_or_repair<'a>(parser: &Parser<'a>, input: &'a Text, faults: &Faults) -> Option<Parse<'a>> {
    let as_written = Faults::default();
    let parse = as_written.accept(parser.parse(input, &as_written));
    let is_rejected = parse.as_ref().is_some_and(|parse| parse.count() == 0);
    if is_rejected
        && !input.text.trim().is_empty()
        && let Some(repaired) = parser.repair(input, faults)
    {
        return Some(repaired);
    }
    faults.append(as_written);
    parse.filter(|_| !is_rejected)
}

/// The context-free grammar, which may be whole even if the rules are at fault.
pub fn productions(
    request: &Request,
    notation: Notation,
    host: &dyn Host,
) -> Result<Grammar, Failure> {
    match notation {
        Notation::Definition => textbook::grammar(&request.grammar, host),
        Notation::Grammar(syntax) => read::grammar(&request.grammar, Some(syntax), host),
        Notation::Spec => read::spec(&request.source(), host),
    }
}

pub fn parser(grammar: &Grammar, method: Method, show: Show) -> Result<Parser<'_>, Failure> {
    let format = parse::Format::Text;
    let options =
        parse::Options { method, show, format, max_trees: MAX_TREES, max_steps: MAX_STEPS };
    Parser::new(grammar, GRAMMAR, options)
}
