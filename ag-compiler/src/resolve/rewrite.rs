//! Walks the Rust in an equation, tracking variables, borrowing positions and the flow of control.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Pat, Stmt, parse_quote};

use super::names::Names;
use super::ownership::{self, Seen};
use super::{Mention, Resolver};
use crate::fault::Place;
use crate::model::{Equation, EquationId, Input, Passing, Ty, Usage};
use crate::notation::escape;
use crate::notation::syntax::Code;

/// How deep expressions may nest, long chains of operators included.
const MAX_DEPTH: usize = 400;

/// Methods whose result keeps no borrow of the receiver.
const GLANCES: [&str; 9] = [
    "len",
    "is_empty",
    "contains",
    "contains_key",
    "is_some",
    "is_none",
    "level",
    "size",
    "to_string",
];
/// Methods that look at a list or an option in place. For any other, the read is owned.
const INSPECTIONS: [&str; 10] =
    ["iter", "get", "first", "last", "as_ref", "as_deref", "as_slice", "join", "concat", "windows"];

/// What the surrounding code does with an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Owned,
    Borrowed,
    /// The receiver of a method that might consume a list or an option.
    Receiver,
}

pub struct Rewriter<'a, 'r> {
    pub resolver: &'a mut Resolver<'r>,
    pub names: &'a Names<'a>,
    pub equation: Equation,
    pub mentions: Vec<Mention>,
    pub seen: Vec<Seen>,
    /// Rust's own variables in scope, which hide locals.
    pub bound: Vec<String>,
    pub arms: Vec<(usize, usize)>,
    pub repeated: bool,
    pub in_closure: bool,
    /// Inside the arguments of a `build::` constructor.
    pub building: bool,
    branches: usize,
    depth: usize,
}

impl Resolver<'_> {
    /// Makes an equation of some code, and tells what each of its inputs is.
    pub(super) fn rewrite(
        &mut self,
        code: &Code,
        names: &Names,
        result: Ty,
    ) -> (EquationId, Vec<Mention>) {
        let (remote, contributes, uses, inputs, tokens) = Default::default();
        let (text, place) = (escape::source_text(code.tokens.clone()), Place::of(&code.tokens));
        let layer = names.layer;
        let equation = Equation {
            text,
            place,
            layer,
            remote,
            contributes,
            serial: code.serial,
            code: tokens,
            uses,
            inputs,
            result,
            fallible: false,
            reports: false,
        };
        let (mentions, seen, bound, arms, repeated, in_closure, branches, depth) =
            Default::default();
        let building = names.builds;
        let errors = self.faults.errors();
        let mut rewriter = Rewriter {
            resolver: self,
            names,
            equation,
            mentions,
            seen,
            bound,
            arms,
            repeated,
            in_closure,
            building,
            branches,
            depth,
        };
        let mut expr = code.expr.clone();
        match rewriter.equation.result {
            Ty::Unit => rewriter.discarded(&mut expr),
            _ => rewriter.expr(&mut expr, Position::Owned),
        }
        let Rewriter { mut equation, mentions, seen, .. } = rewriter;
        equation.uses = ownership::settle(&seen);
        for read in equation.uses.iter().filter(|read| read.usage == Usage::Move) {
            let Input { passing, .. } = &mut equation.inputs[read.input];
            *passing = if *passing == Passing::Plain { Passing::Plain } else { Passing::Owned };
        }
        if equation.fallible {
            WrapReturns.visit_expr_mut(&mut expr);
        }
        // Refused code is left out, so that rustc does not complain of it again.
        if self.faults.errors() == errors {
            equation.code = expr.into_token_stream();
        }
        self.grammar.equations.push(equation);
        (self.grammar.equations.len() - 1, mentions)
    }
}

impl Rewriter<'_, '_> {
    pub fn expr(&mut self, expr: &mut Expr, position: Position) {
        if self.depth == MAX_DEPTH {
            let message = format!("this expression nests more than {MAX_DEPTH} deep");
            let help = "split it into locals".into();
            return self.resolver.error_once(self.names, self.equation.place, message, help);
        }
        self.depth += 1;
        match self.read(expr, position) {
            Some(replacement) => *expr = replacement,
            None => self.rust(expr, position),
        }
        self.depth -= 1;
    }

    fn rust(&mut self, expr: &mut Expr, position: Position) {
        let outer = self.bound.len();
        match expr {
            Expr::Paren(inner) => self.expr(&mut inner.expr, position),
            Expr::Group(inner) => self.expr(&mut inner.expr, position),
            Expr::Reference(borrow) if borrow.mutability.is_none() => {
                self.expr(&mut borrow.expr, Position::Borrowed)
            }
            Expr::Field(field) => {
                self.expr(&mut field.base, Position::Borrowed);
                self.visit_member_mut(&mut field.member);
            }
            Expr::Index(index) => {
                self.expr(&mut index.expr, Position::Borrowed);
                self.visit_expr_mut(&mut index.index);
            }
            Expr::MethodCall(call) => {
                let is = |methods: &[&str]| methods.iter().any(|method| call.method == method);
                let (glance, inspection) = (is(&GLANCES), is(&INSPECTIONS));
                escape::restore(&mut call.method);
                self.region(glance, |this| {
                    this.expr(
                        &mut call.receiver,
                        if glance || inspection { Position::Borrowed } else { Position::Receiver },
                    );
                    call.args.iter_mut().for_each(|argument| this.visit_expr_mut(argument));
                });
            }
            Expr::Call(call) => {
                let constructor = matches!(&*call.func, Expr::Path(path) if path.path.segments.iter().rev().nth(1).is_some_and(|s| s.ident == "build"));
                let wrapper = matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Some"));
                if !matches!(&*call.func, Expr::Path(path) if path.path.get_ident().is_none_or(|name| self.names.has_occurrence(&escape::plain(name))))
                {
                    self.expr(&mut call.func, Position::Borrowed);
                }
                let building = self.building;
                self.building = self.names.builds || constructor || (building && wrapper);
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
                self.building = building;
            }
            Expr::Binary(binary) if is_comparison(binary.op) => self.region(true, |this| {
                this.expr(&mut binary.left, Position::Borrowed);
                this.expr(&mut binary.right, Position::Borrowed);
            }),
            Expr::Assign(assign) => {
                self.visit_expr_mut(&mut assign.right);
                self.visit_expr_mut(&mut assign.left);
            }
            Expr::If(choice) => {
                let first = self.seen.len();
                self.visit_expr_mut(&mut choice.cond);
                if self.bound.is_empty() {
                    self.release(first);
                }
                self.branches += 1;
                let branch = self.branches;
                self.arm((branch, 0), |this| this.visit_block_mut(&mut choice.then_branch));
                self.bound.truncate(outer);
                if let Some((_, otherwise)) = &mut choice.else_branch {
                    self.arm((branch, 1), |this| this.visit_expr_mut(otherwise));
                }
            }
            Expr::Match(choice) => {
                self.visit_expr_mut(&mut choice.expr);
                self.branches += 1;
                let branch = self.branches;
                for (number, arm) in choice.arms.iter_mut().enumerate() {
                    self.visit_pat_mut(&mut arm.pat);
                    self.arm((branch, number), |this| this.visit_expr_mut(&mut arm.body));
                    self.bound.truncate(outer);
                }
            }
            Expr::Let(binding) => {
                self.visit_expr_mut(&mut binding.expr);
                return self.visit_pat_mut(&mut binding.pat);
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.visit_pat_mut(&mut each.pat);
                self.repeating(|this| this.visit_block_mut(&mut each.body));
            }
            Expr::While(_) | Expr::Loop(_) | Expr::Async(_) => {
                self.repeating(|this| visit_mut::visit_expr_mut(this, expr))
            }
            Expr::Closure(_) => {
                let before = std::mem::replace(&mut self.in_closure, true);
                self.repeating(|this| visit_mut::visit_expr_mut(this, expr));
                self.in_closure = before;
            }
            Expr::Macro(call) => {
                if let Some(replacement) = self.call_macro(&mut call.mac) {
                    *expr = replacement;
                }
            }
            _ => {
                self.equation.fallible |= matches!(expr, Expr::Try(_)) && !self.in_closure;
                // What a `let` in a chain of conditions binds stays in scope.
                return visit_mut::visit_expr_mut(self, expr);
            }
        }
        self.bound.truncate(outer);
    }

    /// Visits something whose borrows, if `releases`, end with it.
    pub fn region(&mut self, releases: bool, visit: impl FnOnce(&mut Self)) {
        let first = self.seen.len();
        visit(self);
        if releases {
            self.release(first);
        }
    }

    fn release(&mut self, first: usize) {
        let now = self.seen.len();
        self.seen[first..].iter_mut().for_each(|seen| seen.released = seen.released.min(now));
    }

    fn arm(&mut self, arm: (usize, usize), visit: impl FnOnce(&mut Self)) {
        self.arms.push(arm);
        visit(self);
        self.arms.pop();
    }

    pub fn repeating(&mut self, visit: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.repeated, true);
        visit(self);
        self.repeated = before;
    }
}

impl VisitMut for Rewriter<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.expr(expr, Position::Owned);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let (outer, count) = (self.bound.len(), block.stmts.len());
        for (index, statement) in block.stmts.iter_mut().enumerate() {
            // With no variable in scope, a statement has nowhere to leave a borrow.
            let releases =
                self.bound.is_empty() && index + 1 < count && !matches!(statement, Stmt::Local(_));
            self.region(releases, |this| match statement {
                Stmt::Local(local) => {
                    local.init.iter_mut().for_each(|init| this.visit_local_init_mut(init));
                    this.visit_pat_mut(&mut local.pat);
                }
                Stmt::Macro(call) => {
                    if let Some(replacement) = this.call_macro(&mut call.mac) {
                        *statement = Stmt::Expr(replacement, call.semi_token);
                    }
                }
                Stmt::Expr(expr, Some(_)) => this.discarded(expr),
                Stmt::Expr(expr, None) => this.visit_expr_mut(expr),
                Stmt::Item(_) => {}
            });
        }
        self.bound.truncate(outer);
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match pattern {
            Pat::Guard(guarded) => {
                self.visit_pat_mut(&mut guarded.pat);
                return self.repeating(|this| this.visit_expr_mut(&mut guarded.guard));
            }
            Pat::Ident(binding) => {
                let name = escape::plain(&binding.ident);
                if self.names.has_occurrence(&name) {
                    let fault = self.resolver.faults.error(binding.ident.span(), format!("`{name}` is an occurrence in this production, so it cannot be a variable"));
                    fault.help("give the variable another name");
                }
                self.bound.push(name);
            }
            _ => {}
        }
        visit_mut::visit_pat_mut(self, pattern);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        let reads = self.seen.len();
        self.visit_expr_mut(&mut field.expr);
        if self.seen.len() > reads {
            field.colon_token.get_or_insert_default();
        }
    }

    fn visit_ident_mut(&mut self, ident: &mut syn::Ident) {
        escape::restore(ident);
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

fn is_comparison(op: BinOp) -> bool {
    matches!(
        op,
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_)
    )
}

/// An equation with `?` returns a `Result`, which its own `return`s must not notice.
struct WrapReturns;

impl VisitMut for WrapReturns {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !matches!(expr, Expr::Closure(_) | Expr::Async(_)) {
            visit_mut::visit_expr_mut(self, expr);
        }
        if let Expr::Return(exit) = expr {
            let value = exit.expr.take().unwrap_or_else(|| parse_quote!(()));
            exit.expr = Some(parse_quote!(::core::result::Result::Ok(#value)));
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
