//! `X.n@in` and `X.n@out`, which name an end of a chain, and reads that seem to want the other end.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::visit_mut::VisitMut;
use syn::{Expr, Member};

use super::notes::Incoming;
use super::reads::{access, bare};
use super::rewrite::{Position, Rewriter, is_compound};
use super::{Aspect, Body, Definition, Mention, Resolver, Target};
use crate::fault::Place;
use crate::model::{DeclarationId, EquationId, Flow};
use crate::notation::escape::END;
use crate::notation::syntax::Name;

impl Rewriter<'_, '_> {
    /// The replacement for `expr`, if it reads an end of a chain or assigns to one.
    pub fn chain_end(&mut self, expr: &mut Expr, position: Position) -> Option<Expr> {
        let refused = || Expr::Verbatim(TokenStream::new());
        if let Some(place) = assigned_end(expr) {
            self.resolver.faults.error(place, "`@in` and `@out` are only for reading").help(
                "leave it out: an equation defines the left side's output, or a child's input",
            );
            return Some(refused());
        }
        let (chain, member, arguments) = access(expr)?;
        let end = member.text.strip_prefix(END)?;
        let place = Place::of(chain).to(member.span);
        let Some((leaf, id)) = self.chain(chain, end, place) else { return Some(refused()) };
        let is_plain = (end == "in") == (leaf == 0);
        let aspect = if is_plain { Aspect::Attribute(id) } else { Aspect::DefinedEnd(id) };
        let Some(arguments) = arguments else {
            return Some(self.aspect(leaf, aspect, position, place));
        };
        let function = self.aspect(leaf, aspect, Position::Borrowed, place);
        arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        Some(Expr::Verbatim(quote_spanned!(place.last=> #function(#arguments))))
    }

    /// The leaf and the chain that stand before an `@`.
    fn chain(
        &mut self,
        expr: &mut Expr,
        end: &str,
        place: Place,
    ) -> Option<(usize, DeclarationId)> {
        if let Some((receiver, attribute, None)) = access(expr)
            && let Some(occurrence) = bare(receiver)
            && self.is_occurrence(&occurrence, &attribute.text, false)
        {
            let leaf = self.resolver.leaf(self.names, &occurrence)?;
            let aspect = self.resolver.aspect(self.names, leaf, &attribute, occurrence.span)?;
            if let Some(id) = self.as_chain(aspect) {
                return Some((leaf, id));
            }
        }
        self.resolver
            .faults
            .error(place, format!("`@{end}` must follow a chain of a symbol in this production"))
            .help("only a `chain` has two ends; read anything else without the `@`");
        None
    }

    fn as_chain(&self, aspect: Aspect) -> Option<DeclarationId> {
        let Aspect::Attribute(id) = aspect else { return None };
        matches!(self.resolver.grammar.declarations[id].flow, Flow::Chain { .. }).then_some(id)
    }

    /// Notes a read without an `@`, if it is of a chain on the left side.
    pub fn note_incoming(&mut self, leaf: usize, aspect: Aspect, left: &Name, place: Place) {
        if let (0, Some(chain)) = (leaf, self.as_chain(aspect)) {
            let equation = self.resolver.grammar.equations.next_id();
            self.resolver.incoming.push(Incoming {
                chain,
                equation,
                left: left.text.clone(),
                place,
            });
        }
    }
}

/// The place of `X.n@out` in `X.n@out = ...`.
fn assigned_end(expr: &Expr) -> Option<Place> {
    let left = match expr {
        Expr::Assign(assign) => &assign.left,
        Expr::Binary(binary) if is_compound(binary.op) => &binary.left,
        _ => return None,
    };
    let Expr::Field(syn::ExprField { member: Member::Named(member), .. }) = &**left else {
        return None;
    };
    member.to_string().starts_with(END).then(|| Place::of(left))
}

impl Resolver<'_> {
    /// Warns of `E.n = E2.n + 1; E.place = temp(E.n);`, which looks as if it read the new value.
    /// `first` is the first equation of the braces that were just read.
    pub(super) fn warn_of_stale_reads(&mut self, body: &Body, first: EquationId) {
        let mut told = vec![];
        for Incoming { chain, equation, left, place } in std::mem::take(&mut self.incoming) {
            let sets = |d: &&Definition| d.target == Target::Attribute(0, chain);
            let Some(setter) = body.definitions.iter().find(sets) else { continue };
            let Some(reader) = body.definitions.iter().find(|d| d.equation == equation) else {
                continue;
            };
            let is_from_child = |mention: &Mention| matches!(*mention, Mention::Of(1.., Aspect::Attribute(id)) if id == chain);
            // After `E.n = E.n + 1;` the input is as good a number as the output, and a usual one.
            let is_step =
                reads(body, setter, setter.target) && !setter.mentions.iter().any(is_from_child);
            let is_suspect = (first..equation).contains(&setter.equation)
                && !is_step
                && self.grammar.equations[equation].layer == self.grammar.own_layer()
                // What goes down to a child comes before the output.
                && !matches!(reader.target, Target::Attribute(1.., _))
                && !reads(body, setter, reader.target);
            if !is_suspect || told.contains(&chain) {
                continue;
            }
            told.push(chain);
            let read = format!("{left}.{}", self.grammar.declarations[chain].name);
            self.faults
                .warning(place, format!("`{read}` is the value that came in, not the one set before it"))
                .label(self.grammar.equations[setter.equation].place, "this sets what goes out")
                .note("equations are not run in order, and on the left side a chain reads as its input")
                .help(format!("for the new value write `{read}@out`; if the old one is meant, write `{read}@in`"));
        }
    }
}

/// Whether a definition needs `wanted`, itself or through others in the body.
fn reads(body: &Body, definition: &Definition, wanted: Target) -> bool {
    let mut followed = vec![];
    let mut pending = vec![definition];
    while let Some(definition) = pending.pop() {
        for mention in &definition.mentions {
            let source = match *mention {
                Mention::Of(leaf, Aspect::Attribute(id) | Aspect::DefinedEnd(id)) => {
                    Target::Attribute(leaf, id)
                }
                Mention::Local(local) => Target::Local(local),
                _ => continue,
            };
            if !followed.contains(&source) {
                followed.push(source);
                pending.extend(body.definitions.iter().filter(|d| d.target == source));
            }
        }
    }
    followed.contains(&wanted)
}
