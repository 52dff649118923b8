//! `l.name` for `l->name`.
//!
//! A reference has no fields, but a macro has no types. So references are followed from the reads,
//! whose types are declared, through the standard methods and into variables. In
//! `L.iter().map(|l| l.name)`, `L` is a list of references, so is `L.iter()`, and so `l` is one.
//! Whatever cannot be followed is left to rustc.

use quote::ToTokens;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Member, Pat, Token, Type};

use super::items::{Items, last_segment, type_arguments};
use crate::fault::{Faults, Place};
use crate::model::{Equation, Flow, Grammar, Placeholder, Ty};
use crate::notation::escape::plain;

/// Methods of lists, options and iterators that give some of the same items.
#[rustfmt::skip]
const SELECTING: [&str; 17] = [
    "iter", "into_iter", "rev", "copied", "cloned", "clone", "as_ref", "filter", "skip", "take",
    "first", "last", "next", "nth", "find", "get", "or",
];
/// Those whose last argument is a closure, whose last parameter is an item.
#[rustfmt::skip]
const VISITING: [&str; 17] = [
    "map", "filter", "any", "all", "for_each", "find", "filter_map", "flat_map", "find_map", "fold",
    "and_then", "is_some_and", "is_none_or", "position", "map_or", "max_by_key", "min_by_key",
];

/// How a value holds references.
#[derive(Clone)]
enum Shape {
    Reference,
    /// A list, an option or an iterator.
    Items(Box<Shape>),
    /// A map, with these values.
    Table(Box<Shape>),
}

impl Shape {
    fn item(self) -> Option<Shape> {
        if let Shape::Items(item) = self { Some(*item) } else { None }
    }
}

pub fn check(grammar: &Grammar, items: &Items, equation: &Equation, faults: &mut Faults) {
    let mut follower = Follower { grammar, items, equation, variables: vec![], faults };
    if equation.inputs.iter().any(|input| follower.of_input(&input.ty).is_some())
        && let Ok(mut code) = syn::parse2(equation.code.clone())
    {
        follower.visit_expr_mut(&mut code);
    }
}

struct Follower<'a> {
    grammar: &'a Grammar,
    items: &'a Items,
    equation: &'a Equation,
    /// Those in scope. A later one hides an earlier one.
    variables: Vec<(String, Option<Shape>)>,
    faults: &'a mut Faults,
}

impl Follower<'_> {
    fn of_input(&self, ty: &Ty) -> Option<Shape> {
        match ty {
            Ty::Node(_) => Some(Shape::Reference),
            Ty::List(item) | Ty::Option(item) => Some(Shape::Items(self.of_input(item)?.into())),
            Ty::Declared(id) => self.of_type(&self.grammar.declarations[*id].ty),
            _ => None,
        }
    }

    fn of_type(&self, ty: &Type) -> Option<Shape> {
        let Type::Path(path) = ty else { return None };
        let last = last_segment(ty)?;
        let name = plain(&last.ident);
        let module = path.path.segments.iter().rev().nth(1).map(|part| part.ident.to_string());
        if module.as_deref() == Some("node") && path.path.segments.len() == 2 {
            let is_symbol = self.grammar.symbols.iter().any(|symbol| symbol.name == name);
            return is_symbol.then_some(Shape::Reference);
        }
        let inner = Box::new(self.of_type(type_arguments(last).last()?)?);
        let is_ours =
            module.as_deref() == Some("attrgram") || self.items.imports_from_runtime("Env");
        match name.as_str() {
            _ if self.items.types.contains_key(&name) => None,
            "Vec" | "Option" => Some(Shape::Items(inner)),
            "HashMap" | "BTreeMap" => Some(Shape::Table(inner)),
            "Env" if is_ours => Some(Shape::Table(inner)),
            _ => None,
        }
    }

    fn of_value(&self, value: &Expr) -> Option<Shape> {
        match value {
            Expr::Paren(inner) => self.of_value(&inner.expr),
            Expr::Reference(borrow) => self.of_value(&borrow.expr),
            Expr::Unary(unary) if matches!(unary.op, syn::UnOp::Deref(_)) => {
                self.of_value(&unary.expr)
            }
            Expr::Index(index) => match self.of_value(&index.expr)? {
                slice if matches!(*index.index, Expr::Range(_)) => Some(slice),
                Shape::Items(item) | Shape::Table(item) => Some(*item),
                Shape::Reference => None,
            },
            Expr::Path(path) => {
                let name = path.path.get_ident()?;
                let Some(Placeholder(index)) = Placeholder::recognise(name) else {
                    return self.variables.iter().rfind(|(known, _)| name == known)?.1.clone();
                };
                self.of_input(&self.equation.inputs[self.equation.uses.get(index)?.input].ty)
            }
            Expr::MethodCall(call) => {
                match (self.of_value(&call.receiver)?, call.method.to_string().as_str()) {
                    (Shape::Items(item), "unwrap" | "expect" | "unwrap_or") => Some(*item),
                    (items @ Shape::Items(_), method) if SELECTING.contains(&method) => Some(items),
                    (Shape::Table(item), "get" | "get_local" | "values") => {
                        Some(Shape::Items(item))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn bind(&mut self, pattern: &mut Pat, shape: Option<Shape>) {
        match pattern {
            Pat::Ident(name) if name.subpat.is_none() => {
                self.variables.push((name.ident.to_string(), shape));
            }
            Pat::Reference(inner) => self.bind(&mut inner.pat, shape),
            Pat::Type(typed) => self.bind(&mut typed.pat, shape),
            Pat::Guard(guarded) => {
                self.bind(&mut guarded.pat, shape);
                self.visit_expr_mut(&mut guarded.guard);
            }
            Pat::TupleStruct(some) if some.path.is_ident("Some") && some.elems.len() == 1 => {
                self.bind(&mut some.elems[0], shape.and_then(Shape::item));
            }
            _ => self.visit_pat_mut(pattern),
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.variables.len();
        visit(self);
        self.variables.truncate(outer);
    }

    fn closure(&mut self, closure: &mut syn::ExprClosure, item: Option<Shape>) {
        self.scoped(|this| {
            let count = closure.inputs.len();
            for (index, parameter) in closure.inputs.iter_mut().enumerate() {
                this.bind(parameter, item.clone().filter(|_| index + 1 == count));
            }
            this.visit_expr_mut(&mut closure.body);
        });
    }

    fn check_field(&mut self, field: &syn::ExprField) {
        let Member::Named(member) = &field.member else { return };
        let name = plain(member);
        let is_attribute = crate::resolve::BUILT_IN.contains(&name.as_str())
            || self.grammar.declarations.iter().any(|d| d.name == name && d.flow != Flow::Local);
        if !is_attribute || !matches!(self.of_value(&field.base), Some(Shape::Reference)) {
            return;
        }
        let base = field.base.to_token_stream().to_string();
        let is_variable = self.variables.iter().any(|(known, _)| *known == base);
        let base = if is_variable { base.as_str() } else { "" };
        self.faults
            .error(
                Place::of(&field.dot_token).to(member.span()),
                "this is a reference to a node, whose attributes are read with `->`",
            )
            .help(format!("write `{base}->{name}`"));
    }
}

impl VisitMut for Follower<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Field(field) => {
                self.check_field(field);
                self.visit_expr_mut(&mut field.base);
            }
            Expr::MethodCall(call) => {
                self.visit_expr_mut(&mut call.receiver);
                let visits = VISITING.iter().any(|method| call.method == method);
                for argument in &mut call.args {
                    match argument {
                        Expr::Closure(closure) if visits => {
                            let item = self.of_value(&call.receiver).and_then(Shape::item);
                            self.closure(closure, item);
                        }
                        _ => self.visit_expr_mut(argument),
                    }
                }
            }
            Expr::Closure(closure) => self.closure(closure, None),
            Expr::Let(binding) => {
                self.visit_expr_mut(&mut binding.expr);
                let shape = self.of_value(&binding.expr);
                self.bind(&mut binding.pat, shape);
            }
            Expr::If(choice) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut choice.cond);
                    this.visit_block_mut(&mut choice.then_branch);
                });
                if let Some((_, otherwise)) = &mut choice.else_branch {
                    self.visit_expr_mut(otherwise);
                }
            }
            Expr::While(_) => self.scoped(|this| visit_mut::visit_expr_mut(this, expr)),
            Expr::ForLoop(each) => self.scoped(|this| {
                this.visit_expr_mut(&mut each.expr);
                let item = this.of_value(&each.expr).and_then(Shape::item);
                this.bind(&mut each.pat, item);
                this.visit_block_mut(&mut each.body);
            }),
            Expr::Match(choice) => {
                self.visit_expr_mut(&mut choice.expr);
                let shape = self.of_value(&choice.expr);
                for arm in &mut choice.arms {
                    self.scoped(|this| {
                        this.bind(&mut arm.pat, shape.clone());
                        this.visit_expr_mut(&mut arm.body);
                    });
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let shape = local.init.as_mut().and_then(|init| {
            self.visit_local_init_mut(init);
            self.of_value(&init.expr)
        });
        self.bind(&mut local.pat, shape);
    }

    fn visit_pat_ident_mut(&mut self, name: &mut syn::PatIdent) {
        self.variables.push((name.ident.to_string(), None));
        visit_mut::visit_pat_ident_mut(self, name);
    }

    /// Any other macro may give its arguments a meaning of its own.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let is_standard = |last: &syn::PathSegment| {
            ["format", "format_args", "vec", "println", "assert"].iter().any(|m| last.ident == m)
        };
        let list = Punctuated::<Expr, Token![,]>::parse_terminated;
        if call.path.segments.last().is_some_and(is_standard)
            && let Ok(mut arguments) = list.parse2(call.tokens.clone())
        {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
