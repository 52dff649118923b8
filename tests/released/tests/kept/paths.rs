//! The public items of `attrgram`. This passes if it compiles.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::Range;

use attrgram::chumsky::{Placed, finish};
use attrgram::{Ast, Built, Diagnostic, Env, Error, Event, Node, Ref, Severity, Span};
use attrgram::{Tree, View, Walk, grammar};
use attrgram_specs::calc::{self, node};
use attrgram_specs::minipascal;

fn value<T: Clone + Debug + Eq + Send + Sync>() {}
fn key<T: Clone + Debug + Eq + Hash>() {}
fn ordered<T: Copy + Ord>() {}
fn shown<T: Debug + Display>() {}

fn traits() {
    (value::<Ast>, value::<Diagnostic>, value::<Error>, value::<Env<u8, u8>>);
    (key::<Ast>, key::<Span>, key::<Severity>, key::<Node>, key::<Ref<node::E>>);
    (ordered::<Span>, ordered::<Severity>, ordered::<Ref<node::E>>);
    (shown::<Ast>, shown::<Diagnostic>, shown::<Error>, shown::<Severity>, shown::<Span>);
    (shown::<Tree>, shown::<View>);
    let _: (Span, Env<u8, u8>) = Default::default();
}

fn spans(span: Span) {
    let Span { start, end } = span;
    let _: [Span; 3] = [Span::new(start, end), span.to(span), Span::from(start..end)];
    let _: Span = chumsky::span::SimpleSpan::from(start..end).into();
    let _: (usize, bool, Range<usize>) = (span.len(), span.is_empty(), span.range());
}

fn errors(error: &Error, found: &Diagnostic) {
    let _: &dyn std::error::Error = error;
    let _: Error = Error::from_messages("text", [(0..1, "message")]);
    let _: &[Diagnostic] = error.diagnostics();
    let _: [String; 2] = [error.report("file", "text"), found.report("file", "text")];
    let _: (Span, usize, usize, &String) = (found.span, found.line, found.column, &found.message);
    let _: [Severity; 3] = [found.severity, Severity::Error, Severity::Warning];
}

fn asts(ast: &Ast) {
    let _: Ast = Ast::node("label", [Ast::leaf("kind", 1)]);
    let _: (&str, Option<&str>, &[Ast], usize) =
        (ast.label(), ast.text(), ast.children(), ast.size());
    let _: [String; 2] = [ast.to_svg(), ast.to_dot()];
    let _: [io::Result<()>; 2] = [ast.write_svg(io::sink()), ast.write_dot(io::sink())];
}

fn environments(env: &Env<String, u8>) {
    let _: [Env<String, u8>; 3] = [const { Env::new() }, env.enter(), env.bind("a".into(), 1)];
    let _: [Option<&u8>; 2] = [env.get("a"), env.get_local("a")];
    let _: (usize, usize, bool) = (env.level(), env.len(), env.is_empty());
    let _: Vec<(&String, &u8)> = env.iter().rev().collect();
}

fn trees<'src>(tree: &Tree<'src>, built: Built<'src, node::E>) {
    let _: (&'src str, usize) = (tree.text(), tree.size());
    let node: Node<'_, 'src> = tree.root();
    let _: (&'static str, &'src str, Span) = (node.symbol(), node.text(), node.span());
    let _: [Option<&'static str>; 2] = [node.production(), node.production_name()];
    let _: [bool; 3] = [node.is_token(), node.is_computed(), node.is_original()];
    let _: Vec<Node> = node.children().chain(node.descendants()).collect();
    let _: [Walk; 2] = [tree.walk(), node.walk()];
    for event in tree.walk() {
        let (Event::Enter(_) | Event::Leave(_)) = event;
    }
    let _: Built<'src, node::E> = built.clone().at(0..1);
}

fn views(view: View) {
    let view: View = view.only(["val"]).depth(1).fold().ascii().arrows();
    let _: (Node, &[Diagnostic]) = (view.root(), view.diagnostics());
    let _: [String; 4] = [view.to_svg(), view.to_dot(), view.to_json(), view.to_html()];
    let out = io::sink();
    let _: [io::Result<()>; 4] =
        [view.write_html(out), view.write_svg(out), view.write_dot(out), view.write_json(out)];
}

fn generated(text: &str) -> Result<(), Error> {
    let _: (Option<minipascal::Tree>, Vec<Diagnostic>) = minipascal::parse_recovering(text);
    let tree: calc::Tree = calc::parse(text)?;
    let _: &Tree = &tree;
    let output: calc::Output = calc::evaluate(&tree)?;
    let _: &[Diagnostic] = output.warnings();
    let annotated: calc::Annotated = calc::annotate(&tree)?;
    let _: (&calc::Output, &[Diagnostic]) = (annotated.output(), annotated.diagnostics());
    let _: (View, Walk) = (annotated.view(), annotated.walk());
    let _: [String; 3] = [annotated.to_json(), annotated.to_svg(), annotated.to_dot()];
    let _: Vec<i64> = annotated.nodes::<node::E>().map(|node| *node.val()).collect();
    let _: bool = annotated.cast::<node::E>(*annotated.root()).is_some();
    Ok(())
}
