//! Recognises the reads in an equation: `X.a`, `X`, a local, `d->a`, and `d->a += item`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{BinOp, Expr, Member, Token};

use super::ownership::Seen;
use super::rewrite::{Position, Rewriter, is_compound};
use super::{Aspect, Mention};
use crate::fault::Place;
use crate::model::fetch::fetched;
use crate::model::{Flow, Input, Passing, Placeholder, Ty, Usage, Use};
use crate::notation::escape::REMOTE;
use crate::notation::syntax::Name;

type Arguments = Punctuated<Expr, Token![,]>;

/// `receiver.member` or `receiver.member(arguments)`.
pub fn access(expr: &mut Expr) -> Option<(&mut Expr, Name, Option<&mut Arguments>)> {
    match expr {
        Expr::Field(syn::ExprField { base, member: Member::Named(member), .. }) => {
            Some((base, Name::of(member), None))
        }
        Expr::MethodCall(call) => {
            Some((&mut call.receiver, Name::of(&call.method), Some(&mut call.args)))
        }
        _ => None,
    }
}

pub fn bare(expr: &Expr) -> Option<Name> {
    match expr {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident().map(Name::of),
        _ => None,
    }
}

/// Stands for a read that was refused.
fn refused() -> Expr {
    Expr::Verbatim(TokenStream::new())
}

impl Rewriter<'_, '_> {
    /// The replacement for `expr`, if it is a read.
    pub fn read(&mut self, expr: &mut Expr, position: Position) -> Option<Expr> {
        if let Some(name) = bare(expr) {
            return self.name(&name, position);
        }
        if let Some(replacement) = self.chain_end(expr, position) {
            return Some(replacement);
        }
        if let Some(replacement) = self.assignment(expr) {
            return Some(replacement);
        }
        let left = match &*expr {
            Expr::Assign(assign) => Some(&assign.left),
            Expr::Binary(binary) if is_compound(binary.op) => Some(&binary.left),
            _ => None,
        };
        if left.is_some_and(|left| self.refuse_assignment(left)) {
            return Some(refused());
        }
        let (receiver, member, arguments) = access(expr)?;
        if let Some(attribute) = member.text.strip_prefix(REMOTE) {
            return Some(self.remote(receiver, attribute, member.span, arguments, position));
        }
        let occurrence = bare(receiver)
            .filter(|name| self.is_occurrence(name, &member.text, arguments.is_some()))?;
        Some(self.attribute(&occurrence, &member, arguments, position).unwrap_or_else(refused))
    }

    /// Whether `name.member` is meant as an attribute, even if this production lacks `name`.
    pub fn is_occurrence(&self, name: &Name, member: &str, called: bool) -> bool {
        if self.bound.contains(&name.text)
            || (self.variable(&name.text).is_some() && !self.names.has_occurrence(&name.text))
        {
            return false;
        }
        if called && self.is_method_of_group(name, member) {
            return false;
        }
        let symbol = self.resolver.subscripted(&name.text, self.names.layer);
        let declared = || {
            let mut all = self.resolver.grammar.declarations.iter();
            all.any(|d| {
                d.name == member
                    && !d.on.is_empty()
                    && self.resolver.sees(self.names.layer, d.layer)
            })
        };
        let like_a_symbol = || {
            name.text.starts_with(char::is_uppercase)
                && (name.text.len() < 3 || name.text.contains(char::is_lowercase))
        };
        let is_misspelt = || {
            let joined = self.resolver.without_underscore(&name.text);
            joined.is_some_and(|joined| self.names.has_occurrence(&joined))
        };
        let like_a_symbol = || like_a_symbol() || is_misspelt();
        let in_body = !self.names.leaves.is_empty();
        self.names.has_occurrence(&name.text)
            || (in_body && !called && (symbol.is_some() || (like_a_symbol() && declared())))
    }

    /// Whether `name.member(..)` calls a method of a list or an option of references, as `X.iter()` does.
    fn is_method_of_group(&self, name: &Name, member: &str) -> bool {
        let leaf = self.names.occurrences.iter().position(|known| known.text == name.text);
        let Some(leaf) = leaf.filter(|&leaf| !self.names.leaves[leaf].groups().is_empty()) else {
            return false;
        };
        let symbol = self.resolver.symbol_of(&self.names.leaves[leaf]);
        let Some(id) = self.resolver.find(symbol, member) else { return true };
        let declaration = &self.resolver.grammar.declarations[id];
        // A list of values cannot be called, and an extension cannot change what a base means.
        let is_gathered =
            self.resolver.type_of(self.names, leaf, Aspect::Attribute(id)) != Ty::Declared(id);
        (is_gathered && declaration.parameters.is_empty())
            || !self.resolver.sees(self.names.layer, declaration.layer)
    }

    pub fn variable(&self, name: &str) -> Option<&(String, Mention, Ty)> {
        self.names.variables.iter().rfind(|(known, ..)| known == name)
    }

    pub fn name(&mut self, name: &Name, position: Position) -> Option<Expr> {
        if self.bound.contains(&name.text) {
            return None;
        }
        if !self.names.has_occurrence(&name.text) {
            let (_, mention, ty) = self.variable(&name.text)?.clone();
            return Some(self.mention(mention, ty, position, name.span.into()));
        }
        let Some(leaf) = self.resolver.leaf(self.names, name) else { return Some(refused()) };
        let is_token = self.resolver.grammar.symbol_at(self.names.leaves[leaf].site()).is_token();
        let aspect = match (is_token, self.building) {
            (true, true) => Aspect::Text,
            (false, true) => Aspect::Copy,
            (false, false) => Aspect::Node,
            (true, false) => {
                let fault = self
                    .resolver
                    .faults
                    .error(name.span, format!("`{}` is a token, which is not a value", name.text));
                fault.help(format!("read `{0}.text` or `{0}.span`", name.text));
                return Some(refused());
            }
        };
        Some(self.aspect(leaf, aspect, position, name.span.into()))
    }

    pub fn attribute(
        &mut self,
        occurrence: &Name,
        attribute: &Name,
        arguments: Option<&mut Arguments>,
        position: Position,
    ) -> Option<Expr> {
        let place = Place::from(occurrence.span).to(attribute.span);
        let leaf = self.resolver.leaf(self.names, occurrence)?;
        let aspect = self.resolver.aspect(self.names, leaf, attribute, occurrence.span)?;
        self.warn_of_namesake(leaf, aspect, occurrence, place);
        self.note_incoming(leaf, aspect, occurrence, place);
        let id = match aspect {
            Aspect::Attribute(id)
                if !self.resolver.grammar.declarations[id].parameters.is_empty() =>
            {
                id
            }
            _ => {
                let Some(arguments) = arguments else {
                    return Some(self.aspect(leaf, aspect, position, place));
                };
                let function = self.aspect(leaf, aspect, Position::Borrowed, place);
                arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
                return Some(Expr::Verbatim(quote_spanned!(place.last=> #function(#arguments))));
            }
        };
        self.resolver.check_arity(id, arguments.as_ref().map_or(0, |list| list.len()), place)?;
        let arguments = arguments?;
        if self.resolver.type_of(self.names, leaf, aspect) != Ty::Declared(id) {
            let fault = self
                .resolver
                .faults
                .error(place, "an attribute with parameters is read from one element at a time");
            fault.help(format!(
                "go through the references: `{}.iter().map(|n| n->{}(...))`",
                occurrence.text, attribute.text
            ));
            return None;
        }
        arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        let function =
            self.placeholder(Mention::Of(leaf, aspect), Ty::Declared(id), Usage::Call, place);
        let call = quote_spanned!(place.last=> #function(#arguments));
        Some(through(fetched(call, self.holders > 0, place.last), position, place))
    }

    pub fn aspect(
        &mut self,
        leaf: usize,
        aspect: Aspect,
        position: Position,
        place: Place,
    ) -> Expr {
        let ty = self.resolver.type_of(self.names, leaf, aspect);
        self.mention(Mention::Of(leaf, aspect), ty, position, place)
    }

    pub fn mention(&mut self, mention: Mention, ty: Ty, position: Position, place: Place) -> Expr {
        let gathered = matches!(ty, Ty::List(_) | Ty::Option(_));
        let owned = position == Position::Owned || (position == Position::Receiver && gathered);
        let usage = if owned { Usage::Clone } else { Usage::Borrow };
        if let Some(read) = self.kept_read(mention, &ty, usage, place) {
            return read;
        }
        let placeholder = self.placeholder(mention, ty, usage, place);
        Expr::Verbatim(match owned && self.in_macro {
            // The macro may assign to its argument, which Rust refuses for the result of a call.
            true => quote_spanned!(place.first=> ::core::convert::identity(#placeholder)),
            false => placeholder.into_token_stream(),
        })
    }

    fn placeholder(&mut self, mention: Mention, ty: Ty, usage: Usage, place: Place) -> Ident {
        let input = self.mentions.iter().position(|known| *known == mention).unwrap_or_else(|| {
            let plain = matches!(ty, Ty::Text | Ty::Span | Ty::Node(_) | Ty::Index)
                && !matches!(mention, Mention::Local(_));
            let passing = if plain { Passing::Plain } else { Passing::Borrowed };
            self.mentions.push(mention);
            let is_extent = matches!(mention, Mention::Of(_, Aspect::Extent));
            self.equation.inputs.push(Input { ty, passing, is_extent });
            self.mentions.len() - 1
        });
        let read = Use { input, usage, is_enclosed: self.holders > 0, place };
        self.seen.push(Seen::new(read, self.arms.clone(), self.repeated, self.holders));
        Placeholder(self.seen.len() - 1).ident()
    }

    fn remote(
        &mut self,
        receiver: &mut Expr,
        attribute: &str,
        span: proc_macro2::Span,
        arguments: Option<&mut Arguments>,
        position: Position,
    ) -> Expr {
        let place = Place::of(receiver).to(span);
        self.reference(receiver);
        let all = &self.resolver.grammar.declarations;
        let known = || {
            all.iter()
                .filter(|d| d.flow != Flow::Local)
                .map(|d| d.name.as_str())
                .chain(super::names::BUILT_IN)
        };
        if !known().any(|name| name == attribute) {
            self.resolver
                .faults
                .error(span, format!("no nonterminal has an attribute `{attribute}`"))
                .suggest(attribute, known());
        }
        let mut none = Arguments::new();
        let arguments = arguments.unwrap_or(&mut none);
        arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        self.equation.remote.push(attribute.into());
        let method = format_ident!("__read_{attribute}", span = span);
        let reader = quote!(__reader);
        let arguments = arguments.iter();
        let call = quote_spanned!(span=> #receiver.#method(#reader, (#(#arguments,)*)));
        through(fetched(call, self.holders > 0, span), position, place)
    }

    /// Visits the left of a `->`, where a bare occurrence is never a copy.
    fn reference(&mut self, receiver: &mut Expr) {
        let building = std::mem::take(&mut self.building);
        self.expr(receiver, Position::Borrowed);
        self.building = building;
    }

    fn is_collected(&self, attribute: &str) -> bool {
        let declarations = &self.resolver.grammar.declarations;
        declarations.iter().any(|d| d.name == attribute && d.flow == Flow::Collected)
    }

    /// A contribution, or an assignment to an attribute where none may stand.
    fn assignment(&mut self, expr: &mut Expr) -> Option<Expr> {
        let (left, right, operator) = match expr {
            Expr::Assign(assign) => (&mut *assign.left, &mut *assign.right, None),
            Expr::Binary(binary) if is_compound(binary.op) => {
                (&mut *binary.left, &mut *binary.right, Some(binary.op))
            }
            _ => return None,
        };
        let (receiver, member, _) = access(left)?;
        let place = Place::of(receiver).to(member.span);
        let Some(attribute) = member.text.strip_prefix(REMOTE) else {
            let name = bare(receiver).filter(|name| self.names.has_occurrence(&name.text))?;
            let shown = format!("{}.{}", name.text, member.text);
            let (message, help) = match operator {
                Some(_) if self.is_collected(&member.text) => (
                    format!("`{shown}` is collected, and is added to through a reference"),
                    format!("write `{}->{} += item;`", name.text, member.text),
                ),
                Some(_) => (
                    format!("`{shown}` is defined once, and cannot be updated"),
                    format!("write one equation, `{shown} = ...;`"),
                ),
                None => (
                    format!("an equation for `{shown}` must stand directly in the body"),
                    format!(
                        "move the choice to its right side: `{shown} = if ... {{ ... }} else {{ ... }};`"
                    ),
                ),
            };
            self.resolver.error_once(self.names, place, message, help);
            return Some(refused());
        };
        if !self.is_collected(attribute) || !matches!(operator, Some(BinOp::AddAssign(_))) {
            let fault = self.resolver.faults.error(
                place,
                "through a reference, only `+=` to a `collect` attribute can change anything",
            );
            fault.help(format!("declare `collect {attribute}: Vec<Item> on ...;`, and write `->{attribute} += item;`"));
        } else if self.equation.result != Ty::Unit {
            self.resolver
                .faults
                .error(place, "a contribution must be in a check")
                .help("move it out of this equation, into a statement of its own");
        }
        self.reference(receiver);
        self.visit_expr_mut(right);
        self.equation.contributes.push(attribute.into());
        let method = format_ident!("__add_{attribute}", span = member.span);
        let add = Ident::new("add", member.span);
        let sink = fetched(quote!(#receiver.#method(__reader, ())), self.holders > 0, member.span);
        Some(Expr::Verbatim(
            quote!(if let ::core::option::Option::Some(__sink) = #sink { __sink.#add(#right) }),
        ))
    }
}

/// The value behind a call that gives a reference.
fn through(call: TokenStream, position: Position, place: Place) -> Expr {
    let borrowed = quote_spanned!(place.last=> (&*#call));
    Expr::Verbatim(match position {
        Position::Owned => quote_spanned!(place.first=> ::core::clone::Clone::clone #borrowed),
        _ => quote_spanned!(place.last=> (*#call)),
    })
}
