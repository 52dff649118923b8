//! `parse`: an input's tree, derivations or steps under a grammar.

mod algorithm;
mod data;
mod options;
mod scannerless;

use std::io::{self, Write};

use attrgram_engine::__private::internals::{Dot, Figure, Sheet, Svg};
use attrgram_engine::__private::{locate, write_tikz};
use attrgram_engine::{Ast, Severity, Span};
use attrgram_syntax::earley;
use attrgram_syntax::left_parse::{Stop, mirror};
use attrgram_syntax::lr::Sym;

use crate::failure::{Failure, Outcome, Status};
use crate::grammar::Grammar;
use crate::host::Host;
use crate::latex;
use crate::message::Message;
use crate::parsers::{Trace, backtrack, predictive, shift_reduce};
use crate::repair::{Repaired, repair};
use crate::show::trees::Parsed;
use crate::show::{columns, plural};
use crate::source::Text;
use crate::tokens::{Token, Unsplit};
use algorithm::Algorithm;
pub use data::Parse;
pub use options::{Format, Method, Options, Show};

/// The most terminals that a message lists.
const MAX_LISTED: usize = 40;

/// A grammar that is ready for inputs.
pub struct Parser<'a> {
    grammar: &'a Grammar,
    algorithm: Algorithm,
    options: Options,
}

/// What the algorithm made of an input.
struct Attempt<'a> {
    tokens: Vec<Token>,
    trace: Trace<'a>,
    trees: Result<Vec<Vec<usize>>, Stop>,
}

impl<'a> Parser<'a> {
    /// Fails if the method does not suit the grammar, which messages call `name`.
    pub fn new(grammar: &'a Grammar, name: &str, options: Options) -> Result<Self, Failure> {
        options.check()?;
        let algorithm = algorithm::choose(grammar, name, options)?;
        Ok(Parser { grammar, algorithm, options })
    }

    /// Writes what the options ask for, and then reports the input's faults.
    pub fn run(
        &self,
        input: &Text,
        out: &mut dyn Write,
        host: &dyn Host,
    ) -> Result<Outcome, Failure> {
        let grammar = self.grammar;
        let show = self.options.show;
        let text = &input.text;
        let shown = if show == Show::AllTrees { usize::from(self.options.max_trees) } else { 1 };
        // One more tells whether those are all.
        let Some(Attempt { tokens, trace, trees }) = self.attempt(input, shown + 1, host) else {
            return Ok(Outcome::refused());
        };
        let tokens = &tokens;
        let written = match &trees {
            _ if show == Show::Trace => self.write_trace(&trace.rows, out),
            Ok(trees) => write(&Parsed { grammar, text, tokens }, trees, self.options, out),
            Err(_) => Ok(()),
        };
        let written = written.and_then(|()| out.flush());

        Ok(Outcome { status: self.judge(tokens, &trees, input, host)?, written })
    }

    /// Like [`Parser::run`], for a host that shows the trees and the steps itself.
    pub fn parse(&self, input: &'a Text, host: &dyn Host) -> Result<Parse<'a>, Failure> {
        let mut parse = Parse::empty(self.grammar, &input.text);
        let most = usize::from(self.options.max_trees);
        if let Some(Attempt { tokens, trace, trees }) = self.attempt(input, most, host) {
            let _status = self.judge(&tokens, &trees, input, host)?;
            parse.tokens = tokens;
            parse.steps = trace.rows;
            parse.trees = trees.unwrap_or_default();
        }
        Ok(parse)
    }

    /// The trees of an input that [`Parser::parse`] rejects, once it is repaired. It reports what it
    /// assumed, or else nothing.
    pub fn repair(&self, input: &'a Text, host: &dyn Host) -> Option<Parse<'a>> {
        let Repaired { tokens, errors } = repair(self.grammar, &input.text).ok()?;
        let most = usize::from(self.options.max_trees);
        let mut parse = Parse::empty(self.grammar, &input.text);
        parse.trees = self.trees(&tokens, most, &mut Trace::default()).ok()?;
        parse.tokens = tokens;
        host.report(Message::Text(&errors, input));
        Some(parse)
    }

    /// Seeks `most` trees. `None` if the input cannot be split into tokens, which is reported.
    fn attempt(&self, input: &Text, most: usize, host: &dyn Host) -> Option<Attempt<'a>> {
        let grammar = self.grammar;
        let show = self.options.show;
        let text = &input.text;
        let report = |severity, span, message| report(severity, span, message, input, host);
        let mut tokens = match grammar.tokens(text) {
            Ok(tokens) => tokens,
            Err(Unsplit::Explained(errors)) => {
                host.report(Message::Text(&errors, input));
                return None;
            }
            Err(Unsplit::At(span)) => {
                let terminals = listed(grammar, 0..grammar.cfg.end());
                let message = format!("no terminal starts here; the terminals are {terminals}");
                report(Severity::Error, span, message);
                return None;
            }
        };

        let new_trace = || if show == Show::Trace { Trace::of(grammar) } else { Trace::default() };
        let mut trace = new_trace();
        let mut trees = self.trees(&tokens, most, &mut trace);
        if let Err(Stop::Rejected(index, _)) = trees {
            match scannerless::split(grammar, text, &tokens) {
                Some(Ok(others)) => {
                    (tokens, trace) = (others, new_trace());
                    trees = self.trees(&tokens, most, &mut trace);
                }
                Some(Err(span))
                    if span.start >= tokens[index].span.end && index + 1 < tokens.len() =>
                {
                    report(Severity::Error, span, "no sentence goes on in this way".into());
                    return None;
                }
                _ => {}
            }
        }
        Some(Attempt { tokens, trace, trees })
    }

    /// Reports what is wrong or doubtful in an attempt.
    fn judge(
        &self,
        tokens: &[Token],
        trees: &Result<Vec<Vec<usize>>, Stop>,
        input: &Text,
        host: &dyn Host,
    ) -> Result<Status, Failure> {
        let grammar = self.grammar;
        let show = self.options.show;
        let report = |severity, span, message| report(severity, span, message, input, host);
        if let Algorithm::ShiftReduce(tables) = &self.algorithm
            && !tables.conflicts.is_empty()
        {
            let message = "the grammar has conflicts, which are settled as yacc does: by shifting, \
                           or else by the earlier rule; `--show all-trees` tries every way";
            report(Severity::Warning, tokens[0].span, message.into());
        }
        let status = match trees {
            Ok(trees) => {
                if trees.len() > 1 && show != Show::AllTrees {
                    let whole = Span::new(tokens[0].span.start, tokens[tokens.len() - 1].span.end);
                    let message = "this input is ambiguous; `--show all-trees` lists its trees";
                    report(Severity::Warning, whole, message.into());
                }
                Status::Fine
            }
            Err(Stop::Rejected(index, expected)) => {
                let message = rejection(grammar, tokens, *index, expected.clone());
                report(Severity::Error, tokens[*index].span, message);
                Status::BadInput
            }
            Err(Stop::GaveUp(message)) => return Err(Failure::bad_input(message.clone())),
        };
        Ok(status)
    }

    fn write_trace(&self, rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
        match self.options.format {
            Format::Latex => latex::write_file(&latex::parses::trace(self.grammar, rows)?, out),
            _ => columns(rows, &[rows[0].len() - 2], out),
        }
    }

    /// The left parse of each tree that was found.
    fn trees(
        &self,
        tokens: &[Token],
        most: usize,
        trace: &mut Trace,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let cfg = &self.grammar.cfg;
        let max_steps = self.options.max_steps;
        let input = &Vec::from_iter(tokens.iter().map(|token| token.terminal));
        let tree = match &self.algorithm {
            Algorithm::ShiftReduce(tables) => {
                self.grammar.rooted(shift_reduce::parse(cfg, tables, input, trace)?)
            }
            Algorithm::Predictive(table) => predictive::parse(cfg, table, input, trace)?,
            Algorithm::Backtrack => backtrack::parse(cfg, input, max_steps, trace)?,
            Algorithm::Earley => return earley::parse(cfg, input, most),
        };
        Ok(vec![tree])
    }
}

fn report(severity: Severity, span: Span, message: String, input: &Text, host: &dyn Host) {
    let diagnostics = locate(&input.text, vec![(severity, span, message)]);
    host.report(Message::Text(&diagnostics, input));
}

pub(crate) fn listed(grammar: &Grammar, terminals: impl IntoIterator<Item = usize>) -> String {
    let name = |terminal| match grammar.cfg.name(Sym::Terminal(terminal)) {
        name if terminal == grammar.cfg.end() || name.starts_with(['"', '\'']) => name.to_string(),
        name => format!("`{name}`"),
    };
    let mut names = Vec::from_iter(terminals.into_iter().take(MAX_LISTED + 1).map(name));
    if let Some(one_too_many) = names.get_mut(MAX_LISTED) {
        *one_too_many = "…".into();
    }
    names.join(", ")
}

/// A table may reduce on a token that it then rejects, so Earley's method says what could come next.
pub(crate) fn rejection(
    grammar: &Grammar,
    tokens: &[Token],
    index: usize,
    by_table: Vec<usize>,
) -> String {
    let before = Vec::from_iter(tokens[..=index].iter().map(|token| token.terminal));
    let has_precedence = !grammar.cfg.precedence.assoc.is_empty();
    let by_earley = (!has_precedence).then(|| earley::parse(&grammar.cfg, &before, 1));
    let expected = match by_earley {
        Some(Err(Stop::Rejected(at, exact))) if at == index => exact,
        _ => by_table,
    };
    // An end marker that was left out has no text.
    let is_end = tokens[index].span.is_empty();
    let found = listed(grammar, [if is_end { grammar.cfg.end() } else { tokens[index].terminal }]);
    match expected.len() {
        0 => format!("found {found}, but this grammar has no sentence"),
        1 => format!("found {found}, but expected {}", listed(grammar, expected)),
        _ => format!("found {found}, but expected one of {}", listed(grammar, expected)),
    }
}

fn write(
    parsed: &Parsed,
    trees: &[Vec<usize>],
    options: Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    let left = &trees[0];
    let cap = usize::from(options.max_trees);
    let is_latex = options.format == Format::Latex;
    let numbers = |rules: &mut dyn Iterator<Item = &usize>, out: &mut dyn Write| {
        let numbers = rules.map(|&rule| parsed.grammar.number(rule).to_string());
        let line = Vec::from_iter(numbers).join(" ");
        match is_latex {
            true => latex::write_file(&latex::parses::numbers(&line), out),
            false => writeln!(out, "{line}"),
        }
    };
    let print = |sheet: Sheet, out: &mut dyn Write| match options.format {
        Format::Dot => write!(out, "{}", Dot(&sheet)),
        Format::Latex => write_tikz(&sheet.draw(), out),
        _ => write!(out, "{}", Svg(&sheet.draw())),
    };
    let draw = |tree: Ast, out: &mut dyn Write| match options.format {
        Format::Text => writeln!(out, "{}", format!("{tree:#}").trim_end()),
        _ => print(Sheet::One(Figure::of_ast(&tree)), out),
    };
    match options.show {
        Show::Tree | Show::Trace => draw(parsed.parse_tree(left), out),
        Show::Ast => draw(parsed.syntax_tree(left), out),
        Show::Dag => print(Sheet::One(Figure::of_dag(&parsed.syntax_tree(left))), out),
        Show::Left => numbers(&mut left.iter(), out),
        Show::Right => numbers(&mut mirror(&parsed.grammar.cfg, left).iter().rev(), out),
        Show::Derivation => {
            let leftmost = parsed.derivation(left, false);
            let rightmost = parsed.derivation(&mirror(&parsed.grammar.cfg, left), true);
            if is_latex {
                let mut blocks = latex::parses::derivation(parsed.grammar, "leftmost", &leftmost)?;
                blocks.extend(latex::parses::derivation(parsed.grammar, "rightmost", &rightmost)?);
                return latex::write_file(&blocks, out);
            }
            writeln!(out, "leftmost:")?;
            columns(&leftmost, &[], out)?;
            writeln!(out, "\nrightmost:")?;
            columns(&rightmost, &[], out)
        }
        Show::AllTrees => {
            let count = match trees.len() > cap {
                true => format!("more than {}; `--max-trees` shows more", plural(cap, "tree")),
                false => plural(trees.len(), "tree"),
            };
            let shown = trees.iter().take(cap).map(|tree| parsed.parse_tree(tree));
            if options.format != Format::Text {
                let more = if trees.len() > cap { "more than " } else { "" };
                let panel = |(number, tree)| {
                    let caption = format!("tree {number} of {more}{}", trees.len().min(cap));
                    (caption, Figure::of_ast(&tree))
                };
                return print(Sheet::Several((1..).zip(shown).map(panel).collect()), out);
            }
            writeln!(out, "{count}")?;
            (1..).zip(shown).try_for_each(|(number, tree)| {
                writeln!(out, "\ntree {number}:").and_then(|()| draw(tree, out))
            })
        }
    }
}
