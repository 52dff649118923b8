//! `agc parse`.

use std::io::{self, BufWriter, Write};

use attrgram::__private::locate;
use attrgram::__private::render_all;
use attrgram::{Ast, Severity, Span};
use attrgram_compiler::lr::{self, Sets, Sym};
use attrgram_inspect::Status;

use crate::failure::Failure;
use crate::input::Input;
use crate::terminal::{printable, wants_colour};
use crate::workbench::grammar::Grammar;
use crate::workbench::left_corner::LeftCorners;
use crate::workbench::parsers::{Stop, Trace, backtrack, earley, mirror, predictive, shift_reduce};
use crate::workbench::show::trees::Parsed;
use crate::workbench::show::{columns, plural};
use crate::workbench::tokens::Token;
use crate::workbench::{Class, ll};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of plain BNF, a standard spec's name, FILE.rs, or FILE.rs:MODULE
    grammar: String,

    #[command(flatten)]
    input: Input,

    /// How to parse; without it, any context-free grammar works
    #[arg(long, value_enum)]
    method: Option<Method>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Show::Tree)]
    show: Show,

    /// How to print trees
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The most trees that `--show all-trees` lists
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    max_trees: u16,

    /// The most steps that `--method backtrack` takes
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_steps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    Ll1,
    Slr,
    Lalr,
    Lr1,
    Backtrack,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Show {
    /// The parse tree
    Tree,
    /// The abstract syntax tree
    Ast,
    /// The numbers of the productions, top-down
    Left,
    /// The numbers of the productions, bottom-up
    Right,
    /// The leftmost and the rightmost derivation
    Derivation,
    /// The stack, the input and the action at each step
    Trace,
    /// Every tree of an ambiguous input
    AllTrees,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Dot,
}

/// A method that suits the grammar.
enum Parser {
    ShiftReduce(lr::Tables),
    Predictive(ll::Table),
    Backtrack,
    Earley,
}

pub fn run(arguments: Arguments) -> Result<Status, Failure> {
    let Arguments { input, show, format, .. } = &arguments;
    if *format != Format::Text && !matches!(show, Show::Tree | Show::Ast | Show::AllTrees) {
        return Err(Failure::bad_call(
            "only `--show tree`, `ast` and `all-trees` can be drawn".into(),
        ));
    }
    let grammar = &Grammar::load(&arguments.grammar)?;
    let parser = choose(grammar, &arguments)?;
    let text = &input.read()?;
    let report = |severity, span, message| {
        let report = render_all(
            &locate(text, vec![(severity, span, message)]),
            &input.name(),
            text,
            wants_colour(&io::stderr()),
        );
        // If this fails there is nowhere left to say so.
        let _ = io::stderr().write_all(report.as_bytes());
    };
    let tokens = &match grammar.lexer.split(text, grammar.cfg.end()) {
        Ok(tokens) => tokens,
        Err(span) => {
            report(
                Severity::Error,
                span,
                format!(
                    "no terminal starts here; the terminals are {}",
                    listed(grammar, 0..grammar.cfg.end())
                ),
            );
            return Ok(Status::BadInput);
        }
    };
    let cfg = &grammar.cfg;
    let terminals = &Vec::from_iter(tokens.iter().map(|token| token.terminal));
    let mut trace = if *show == Show::Trace { Trace::of(grammar) } else { Trace::default() };
    let cap = if *show == Show::AllTrees { usize::from(arguments.max_trees) } else { 1 };
    let trees = match &parser {
        Parser::ShiftReduce(tables) => {
            shift_reduce::parse(cfg, tables, terminals, &mut trace).map(|tree| vec![tree])
        }
        Parser::Predictive(table) => {
            predictive::parse(cfg, table, terminals, &mut trace).map(|tree| vec![tree])
        }
        Parser::Backtrack => {
            backtrack::parse(cfg, terminals, arguments.max_steps, &mut trace).map(|tree| vec![tree])
        }
        Parser::Earley => earley::parse(cfg, terminals, cap + 1),
    };
    let out = &mut BufWriter::new(io::stdout().lock());
    let written = match &trees {
        _ if *show == Show::Trace => columns(&trace.rows, &[trace.rows[0].len() - 2], out),
        Ok(trees) => write(&Parsed { grammar, text, tokens }, trees, &arguments, out),
        Err(_) => Ok(()),
    };
    let written = written.and_then(|()| out.flush());
    let status = match trees {
        Ok(trees) => {
            if trees.len() > 1 && *show != Show::AllTrees {
                let whole = Span::new(tokens[0].span.start, tokens[tokens.len() - 1].span.end);
                report(
                    Severity::Warning,
                    whole,
                    "this input is ambiguous; `--show all-trees` lists its trees".into(),
                );
            }
            Status::Fine
        }
        Err(Stop::Rejected(index, expected)) => {
            report(
                Severity::Error,
                tokens[index].span,
                rejection(grammar, tokens, index, expected),
            );
            Status::BadInput
        }
        Err(Stop::GaveUp(message)) => return Err(Failure::bad_input(message)),
    };
    Ok(status.after_writing(written, &mut io::stderr()))
}

fn choose(
    grammar: &Grammar,
    Arguments { grammar: name, method, show, .. }: &Arguments,
) -> Result<Parser, Failure> {
    let cfg = &grammar.cfg;
    let name = printable(name);
    let class = match method {
        Some(Method::Backtrack) if *show == Show::AllTrees => {
            return Err(Failure::bad_call(
                "backtracking stops at the first tree\nleave out `--method`".into(),
            ));
        }
        Some(Method::Backtrack) => {
            let Some(rules) = LeftCorners::new(cfg).cycle(Sets::new(cfg).reachable.iter()) else {
                return Ok(Parser::Backtrack);
            };
            let symbol = &cfg.nonterminals[cfg.rules[rules[0]].lhs];
            let rules = Vec::from_iter(
                rules.iter().take(10).map(|&rule| format!("`{}`", grammar.rule(rule))),
            )
            .join(" and ");
            return Err(Failure::bad_input(format!(
                "{symbol} is left-recursive, by {rules}, so backtracking would expand it for ever without reading a token\n\
                 `agc transform {name} --left-recursion` removes that"
            )));
        }
        Some(method) => Class::ALL[*method as usize],
        None if *show == Show::AllTrees => return Ok(Parser::Earley),
        None => {
            return match lr::build(cfg, lr::Method::Minimal).ok().filter(|tables| tables.conflicts.is_empty()) {
                Some(tables) => Ok(Parser::ShiftReduce(tables.in_textbook_order(cfg))),
                None if *show == Show::Trace => Err(Failure::bad_input("this grammar is not LR(1), so it has no table to step through\ntry `--method backtrack`".into())),
                None => Ok(Parser::Earley),
            };
        }
    };
    match class.lr_tables(cfg).transpose()? {
        Some(tables) => tables.conflicts.is_empty().then_some(Parser::ShiftReduce(tables)),
        None => Some(ll::Table::new(cfg)).filter(|table| table.conflicts().next().is_none()).map(Parser::Predictive),
    }
    .ok_or_else(|| {
        Failure::bad_input(format!(
            "this grammar is not {}: its table has a conflict\n`agc table {name} --method {}` shows it; without `--method`, any grammar parses",
            class.title(),
            class.flag()
        ))
    })
}

fn listed(grammar: &Grammar, terminals: impl IntoIterator<Item = usize>) -> String {
    let name = |terminal| match grammar.cfg.name(Sym::Terminal(terminal)) {
        name if terminal == grammar.cfg.end() || name.starts_with('"') => name.to_string(),
        name => format!("`{name}`"),
    };
    let mut names = Vec::from_iter(terminals.into_iter().take(41).map(name));
    names.iter_mut().skip(40).for_each(|last| *last = "…".into());
    names.join(", ")
}

/// A table may reduce on a token that it then rejects, so Earley's method says what could come next.
fn rejection(grammar: &Grammar, tokens: &[Token], index: usize, by_table: Vec<usize>) -> String {
    let before = Vec::from_iter(tokens[..=index].iter().map(|token| token.terminal));
    let has_precedence = !grammar.cfg.precedence.assoc.is_empty();
    let expected = match (!has_precedence).then(|| earley::parse(&grammar.cfg, &before, 1)) {
        Some(Err(Stop::Rejected(at, exact))) if at == index => exact,
        _ => by_table,
    };
    let found = listed(grammar, [tokens[index].terminal]);
    match expected.len() {
        0 => format!("found {found}, but this grammar has no sentence"),
        1 => format!("found {found}, but expected {}", listed(grammar, expected)),
        _ => format!("found {found}, but expected one of {}", listed(grammar, expected)),
    }
}

fn write(
    parsed: &Parsed,
    trees: &[Vec<usize>],
    arguments: &Arguments,
    out: &mut dyn Write,
) -> io::Result<()> {
    let left = &trees[0];
    let cap = usize::from(arguments.max_trees);
    let numbers = |rules: &mut dyn Iterator<Item = &usize>| {
        Vec::from_iter(rules.map(|rule| (rule + 1).to_string())).join(" ")
    };
    let draw = |tree: Ast, out: &mut dyn Write| match arguments.format {
        Format::Text => writeln!(out, "{}", format!("{tree:#}").trim_end()),
        Format::Svg => tree.write_svg(out),
        Format::Dot => tree.write_dot(out),
    };
    match arguments.show {
        Show::Tree | Show::Trace => draw(parsed.parse_tree(left), out),
        Show::Ast => draw(parsed.syntax_tree(left), out),
        Show::Left => writeln!(out, "{}", numbers(&mut left.iter())),
        Show::Right => {
            writeln!(out, "{}", numbers(&mut mirror(&parsed.grammar.cfg, left).iter().rev()))
        }
        Show::Derivation => {
            writeln!(out, "leftmost:")?;
            parsed.write_derivation(left, false, out)?;
            writeln!(out, "\nrightmost:")?;
            parsed.write_derivation(&mirror(&parsed.grammar.cfg, left), true, out)
        }
        Show::AllTrees => {
            let count = match trees.len() > cap {
                true => format!("more than {}; `--max-trees` shows more", plural(cap, "tree")),
                false => plural(trees.len(), "tree"),
            };
            let shown = trees.iter().take(cap).map(|tree| parsed.parse_tree(tree));
            if arguments.format != Format::Text {
                return draw(Ast::node(count, shown), out);
            }
            writeln!(out, "{count}")?;
            (1..).zip(shown).try_for_each(|(number, tree)| {
                writeln!(out, "\ntree {number}:").and_then(|()| draw(tree, out))
            })
        }
    }
}
