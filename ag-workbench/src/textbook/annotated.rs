//! A derivation and its values, as the engine's views take them.

use std::collections::HashMap;
use std::fmt::{self, Display};

use attrgram_engine::__private::internals::{NodeInternals, offer};
use attrgram_engine::__private::{
    Assembler, Cause, Nodes, Piece, Receiver, Records, Values, locate,
};
use attrgram_engine::{Diagnostic, Node, Severity, Span, Tree, View};
use attrgram_textbook::definition::AttributeKind;
use attrgram_textbook::interpret::{Evaluation, RuleError, Value};
use attrgram_textbook::{Child, Derivation, NodeId};

use super::lower::Meaning;
use super::program::Program;
use super::results::Reading;

/// The engine's tree, with a leaf for each mid-rule action, and the record of each node.
fn tree<'src>(
    program: &Program,
    derivation: &Derivation,
    text: &'src str,
) -> (Tree<'src>, Vec<u32>) {
    let mut assembler = Assembler::new(program.schema);
    let mut records = Vec::with_capacity(derivation.nodes().len());
    let mut pieces = Vec::new();
    for node in derivation.nodes() {
        let production = derivation.production(node).0;
        let mut markers = program.checked.lowered.markers[production].iter().peekable();
        let mut end = derivation.span(node).start;
        pieces.clear();
        for (at, &child) in (1..).zip(derivation.children(node)) {
            if let Some((_, marker)) = markers.next_if(|(before, _)| *before == at) {
                let record = assembler.add(marker.index(), Span::new(end, end), &[]);
                pieces.push(Piece::Record(record));
            }
            let (piece, span) = match child {
                Child::Node(child) => {
                    (Piece::Record(records[child.index()]), derivation.span(child))
                }
                Child::Token(span) => (Piece::Token(span), span),
                Child::Missing(span) => (Piece::Missing(span), span),
            };
            pieces.push(piece);
            end = end.max(span.end);
        }
        records.push(assembler.add(production, derivation.span(node), &pieces));
    }
    (assembler.finish(text, records[derivation.root().index()]), records)
}

/// The first tree of a text, with no values, and what there is to say about its syntax.
pub fn first_tree<'src>(
    program: &Program,
    text: &'src str,
) -> (Option<Tree<'src>>, Vec<Diagnostic>) {
    let forest = match program.parse(text) {
        Ok(forest) => forest,
        Err(diagnostics) => return (None, diagnostics),
    };
    let derivation = forest.derivation(&program.checked.syntax.cfg, 0);
    let message = "this input is ambiguous, and only its first tree is shown".to_owned();
    let warning = (forest.count() > 1).then_some((Severity::Warning, forest.span(), message));
    (Some(tree(program, &derivation, text).0), locate(text, Vec::from_iter(warning)))
}

/// Shows the annotated tree.
pub fn with_view<T>(
    program: &Program,
    Reading { derivation, evaluation }: &Reading,
    text: &str,
    diagnostics: &[Diagnostic],
    viewer: impl FnOnce(View) -> T,
) -> T {
    let (tree, records) = tree(program, derivation, text);
    let store = Store { program, derivation, evaluation, tree, records };
    viewer(View::__new(&store, &store.with_causes(diagnostics)))
}

struct Store<'a, 'src> {
    program: &'a Program,
    derivation: &'a Derivation,
    evaluation: &'a Evaluation,
    tree: Tree<'src>,
    /// By node, and so in ascending order.
    records: Vec<u32>,
}

impl Store<'_, '_> {
    /// The diagnostics, each with the rule of this tree that gave it, if one did.
    fn with_causes(&self, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
        let Evaluation { errors, has_stopped, .. } = self.evaluation;
        let mut causes = HashMap::new();
        for (count, error) in (1..).zip(errors) {
            let is_fatal = *has_stopped && count == errors.len();
            let cause = Cause { instance: self.culprit(error), is_fatal };
            causes.insert((error.input, error.message.as_str()), cause);
        }
        let mut diagnostics = diagnostics.to_vec();
        for diagnostic in &mut diagnostics {
            let cause = causes.get(&(diagnostic.span, diagnostic.message.as_str()));
            diagnostic.__cause = cause.copied().unwrap_or_default();
        }
        diagnostics
    }

    /// The attribute and the record of what the rule at fault defines.
    fn culprit(&self, error: &RuleError) -> Option<(u32, u32)> {
        let production = self.derivation.production(error.node).0;
        let targets = self.program.checked.lowered.targets.get(&production)?;
        let (_, slot) =
            targets.iter().find(|(rule, _)| rule.range().contains(&error.rule.start))?;
        let symbol = self.program.schema.productions[production].lhs;
        let node = Node::__new(self, symbol, self.records[error.node.index()]);
        let holder = if slot.at == 0 { node } else { NodeInternals::occurrence(&node, slot.at)? };
        Some((slot.attribute.index() as u32, holder.__id()))
    }
}

impl<'src> Nodes<'src> for Store<'_, 'src> {
    fn records(&self) -> &Records<'src> {
        &self.tree.__records
    }
}

impl<'src> Values<'src> for Store<'_, 'src> {
    fn values(&self, attribute: usize, record: u32, receiver: Receiver) {
        let Some(&meaning) = self.program.checked.lowered.meanings.get(&attribute) else { return };
        let Ok(index) = self.records.binary_search(&record) else { return };
        let node = NodeId(index as u32);
        let value = match meaning {
            Meaning::Attribute(attribute) => self.evaluation.attribute(node, attribute),
            Meaning::Variable(variable) => self.evaluation.local(node, variable),
            Meaning::Terminal(at, kind) => {
                let Child::Token(span) = self.derivation.children(node)[at - 1] else { return };
                let text = &self.tree.text()[span.range()];
                return match kind {
                    AttributeKind::Number => receiver(&[], &Value::of_text(text)),
                    _ => receiver(&[], &text),
                };
            }
        };
        if let Some(value) = value {
            receiver(&[], &Drawable(value));
        }
    }
}

/// Displays as the value does, but is a tree for whoever looks for one.
struct Drawable<'a>(&'a Value);

impl Display for Drawable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offered = self.0.is_tree().then(|| offer(|| self.0.to_ast(), f));
        offered.flatten().unwrap_or_else(|| self.0.fmt(f))
    }
}
