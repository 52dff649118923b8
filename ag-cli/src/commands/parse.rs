//! `agc parse`.

use attrgram_workbench::{Class, Failure, Status, parse};

use crate::files::Files;
use crate::input::Input;
use crate::syntax::SyntaxOption;
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of BNF, yacc or EBNF, a standard spec's name, FILE.rs, or FILE.rs:MODULE
    grammar: String,

    #[command(flatten)]
    syntax: SyntaxOption,

    #[command(flatten)]
    input: Input,

    /// How to parse (`clr` means `lr1`); without it, any context-free grammar works
    #[arg(long, value_enum)]
    method: Option<Method>,

    /// What to print
    #[arg(long, value_enum, default_value_t = Show::Tree)]
    show: Show,

    /// How to print it; `svg` and `dot` are for trees
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// With `--show ast` and a picture, draw equal subtrees once
    #[arg(long)]
    dag: bool,

    /// The most trees that `--show all-trees` lists
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    max_trees: u16,

    /// The most steps that `--method backtrack` takes
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_steps: usize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    Ll1,
    Lr0,
    #[value(alias = "slr1")]
    Slr,
    #[value(alias = "lalr1")]
    Lalr,
    #[value(aliases = ["clr", "clr1"])]
    Lr1,
    Backtrack,
}

#[derive(Clone, Copy, clap::ValueEnum)]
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Dot,
    /// A tree for LaTeX
    Tikz,
    /// For LaTeX: a tree as with `tikz`, and anything else as a table
    Latex,
}

pub fn run(arguments: Arguments, host: &Files) -> Result<Status, Failure> {
    if arguments.dag && !matches!(arguments.show, Show::Ast) {
        return Err(Failure::bad_call("--dag needs --show ast".into()));
    }
    let options = parse::Options {
        method: match arguments.method {
            None => parse::Method::Any,
            Some(Method::Ll1) => parse::Method::Table(Class::Ll1),
            Some(Method::Lr0) => parse::Method::Table(Class::Lr0),
            Some(Method::Slr) => parse::Method::Table(Class::Slr),
            Some(Method::Lalr) => parse::Method::Table(Class::Lalr),
            Some(Method::Lr1) => parse::Method::Table(Class::Lr1),
            Some(Method::Backtrack) => parse::Method::Backtrack,
        },
        show: match arguments.show {
            Show::Tree => parse::Show::Tree,
            Show::Ast if arguments.dag => parse::Show::Dag,
            Show::Ast => parse::Show::Ast,
            Show::Left => parse::Show::Left,
            Show::Right => parse::Show::Right,
            Show::Derivation => parse::Show::Derivation,
            Show::Trace => parse::Show::Trace,
            Show::AllTrees => parse::Show::AllTrees,
        },
        format: match arguments.format {
            Format::Text => parse::Format::Text,
            Format::Svg => parse::Format::Svg,
            Format::Dot => parse::Format::Dot,
            Format::Tikz | Format::Latex => parse::Format::Latex,
        },
        max_trees: arguments.max_trees,
        max_steps: arguments.max_steps,
    };
    options.check()?;
    let grammar = host.grammar(&arguments.grammar, arguments.syntax.chosen())?;
    let parser = parse::Parser::new(&grammar, &arguments.grammar, options)?;
    let input = arguments.input.named_text()?;
    terminal::stream(|out| parser.run(&input, out, host))
}
