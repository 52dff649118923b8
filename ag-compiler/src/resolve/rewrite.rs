//! Walks the Rust in an equation, tracking variables, borrowing positions and the flow of control.

use proc_macro2::{Delimiter, Group, Span, TokenStream, extra::DelimSpan};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Pat, Stmt, parse_quote};

use super::names::Names;
use super::notes::{Callee, Capture, Changed, Purpose};
use super::ownership::{self, Seen};
use super::{Mention, Resolver};
use crate::fault::Place;
use crate::model::fetch::RETURNED;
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
/// Methods that are done with the closures in their receiver and arguments when they return.
#[rustfmt::skip]
const CONSUMERS: [&str; 32] = [
    "all", "and_then", "any", "collect", "count", "extend", "find", "find_map", "fold", "for_each",
    "is_none_or", "is_some_and", "map_or", "map_or_else", "max", "max_by_key", "min", "min_by_key",
    "or_insert_with", "partition", "position", "product", "reduce", "retain", "sort_by",
    "sort_by_key", "sum", "then", "try_fold", "unwrap_or", "unwrap_or_else", "unzip",
];
/// Methods that give a guard, whose borrow lasts to the end of the statement.
const GUARDS: [&str; 4] = ["borrow", "borrow_mut", "lock", "read"];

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
    /// Inside the arguments of an unknown macro.
    pub in_macro: bool,
    /// How many closures, `async` blocks and unknown macros are around.
    pub holders: usize,
    /// What the closure around owns, if it outlives the equation.
    pub kept: Option<Vec<Capture>>,
    pub changed: Vec<Changed>,
    /// What the next expression is given to, if it is a closure.
    callee: Callee,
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
        let text = escape::source_text(code.tokens.clone());
        let place = Place::of(&code.tokens);
        let layer = names.layer;
        let equation = Equation {
            text,
            place,
            layer,
            remote: Default::default(),
            contributes: Default::default(),
            serial: code.serial,
            code: TokenStream::new(),
            uses: Vec::new(),
            inputs: Vec::new(),
            result,
            fallible: false,
            reports: false,
        };
        let building = names.builds;
        let errors = self.faults.errors();
        let mut rewriter = Rewriter {
            resolver: self,
            names,
            equation,
            mentions: Vec::new(),
            seen: Vec::new(),
            bound: Vec::new(),
            arms: Vec::new(),
            repeated: false,
            in_closure: false,
            in_macro: false,
            holders: 0,
            kept: None,
            changed: vec![],
            callee: Callee::Other,
            building,
            branches: 0,
            depth: 0,
        };
        let mut expr = code.expr.clone();
        match rewriter.equation.result {
            Ty::Unit => rewriter.discarded(&mut expr),
            _ => rewriter.expr(&mut expr, Position::Owned),
        }
        rewriter.settle_changes();
        let Rewriter { mut equation, mentions, seen, .. } = rewriter;
        equation.uses = ownership::settle(&seen);
        for read in equation.uses.iter().filter(|read| read.usage == Usage::Move) {
            let Input { passing, .. } = &mut equation.inputs[read.input];
            *passing = if *passing == Passing::Plain { Passing::Plain } else { Passing::Owned };
        }
        let wrapper = match equation.fallible {
            true => quote!(::core::result::Result::Ok),
            false => syn::Ident::new(RETURNED, Span::call_site()).into_token_stream(),
        };
        WrapReturns(wrapper).visit_expr_mut(&mut expr);
        // Refused code is left out, so that rustc does not complain of it again.
        if self.faults.errors() == errors {
            equation.code = expr.into_token_stream();
        }
        let id = self.grammar.equations.push(equation);
        (id, mentions)
    }
}

impl Rewriter<'_, '_> {
    pub fn expr(&mut self, expr: &mut Expr, position: Position) {
        if self.depth == MAX_DEPTH {
            let message = format!("this expression nests more than {MAX_DEPTH} deep");
            let help = "split it into locals".into();
            return self.resolver.error_once(self.names, self.equation.place, message, help);
        }
        if self.refuse_slip(expr) {
            *expr = Expr::Verbatim(TokenStream::new());
            return;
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
            Expr::Paren(inner) => {
                if position == Position::Owned {
                    inner.paren_token.span = unlinted(inner.paren_token.span);
                }
                self.expr(&mut inner.expr, position);
            }
            Expr::Block(inner) => {
                if let [Stmt::Expr(_, None)] = inner.block.stmts[..] {
                    inner.block.brace_token.span = unlinted(inner.block.brace_token.span);
                }
                self.visit_block_mut(&mut inner.block);
            }
            Expr::Group(inner) => self.expr(&mut inner.expr, position),
            Expr::Reference(borrow) if borrow.mutability.is_none() => {
                self.expr(&mut borrow.expr, Position::Borrowed)
            }
            Expr::Reference(borrow) => {
                self.will_change(&borrow.expr, Purpose::Unknown);
                self.operand(&mut borrow.expr);
            }
            Expr::Unary(unary) => self.operand(&mut unary.expr),
            Expr::Cast(cast) => self.operand(&mut cast.expr),
            Expr::Field(field) => {
                self.expr(&mut field.base, Position::Borrowed);
                self.visit_member_mut(&mut field.member);
            }
            Expr::Index(index) => {
                self.expr(&mut index.expr, Position::Borrowed);
                self.visit_expr_mut(&mut index.index);
            }
            Expr::MethodCall(call) => self.method_call(call),
            Expr::Call(call) => {
                let constructor = matches!(&*call.func, Expr::Path(path) if path.path.segments.iter().rev().nth(1).is_some_and(|s| s.ident == "build"));
                let wrapper = matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Some"));
                if !matches!(&*call.func, Expr::Path(path) if path.path.get_ident().is_none_or(|name| self.names.has_occurrence(&escape::plain(name))))
                {
                    self.expr(&mut call.func, Position::Borrowed);
                }
                let building = self.building;
                self.building = self.names.builds || constructor || (building && wrapper);
                if matches!(call.args.first(), Some(Expr::Closure(_))) {
                    self.callee = Callee::of(&call.func);
                }
                let callee = match &*call.func {
                    Expr::Path(path) => {
                        path.path.segments.last().map(|last| last.ident.to_string())
                    }
                    _ => None,
                };
                self.arguments(&callee.unwrap_or_default(), call.args.iter_mut());
                self.building = building;
            }
            Expr::Binary(binary) if is_comparison(binary.op) => self.region(true, |this| {
                this.expr(&mut binary.left, Position::Borrowed);
                this.expr(&mut binary.right, Position::Borrowed);
            }),
            Expr::Binary(binary) if is_compound(binary.op) => self.compound(binary),
            Expr::Binary(binary) => {
                self.operand(&mut binary.left);
                // What a `let` in a chain of conditions binds stays in scope.
                return self.operand(&mut binary.right);
            }
            Expr::Assign(assign) => {
                self.visit_expr_mut(&mut assign.right);
                self.visit_expr_mut(&mut assign.left);
            }
            Expr::If(choice) => {
                let first = self.seen.len();
                self.visit_expr_mut(&mut choice.cond);
                if self.bound.is_empty() {
                    self.release(first);
                } else if self.bound.len() == outer {
                    self.drop_closures(first);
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
                self.will_match(&choice.expr, choice.arms.iter_mut().map(|arm| &mut arm.pat));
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
                self.will_match(&binding.expr, std::iter::once(&mut *binding.pat));
                self.visit_expr_mut(&mut binding.expr);
                return self.visit_pat_mut(&mut binding.pat);
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.visit_pat_mut(&mut each.pat);
                self.repeating(|this| this.visit_block_mut(&mut each.body));
            }
            Expr::Async(_) => self.deferring(|this| visit_mut::visit_expr_mut(this, expr)),
            Expr::While(_) | Expr::Loop(_) => {
                self.repeating(|this| visit_mut::visit_expr_mut(this, expr))
            }
            Expr::Closure(closure) => {
                let callee = std::mem::replace(&mut self.callee, Callee::Other);
                if let Some(replacement) = self.closure(closure, callee) {
                    *expr = replacement;
                }
            }
            Expr::Macro(call) => {
                let bindings = self.bind_captures(&call.mac);
                if let Some(replacement) = self.call_macro(&mut call.mac) {
                    *expr = replacement;
                } else if !bindings.is_empty() {
                    *expr = Expr::Verbatim(quote!(({ #bindings #call })));
                }
            }
            _ => {
                self.equation.fallible |= matches!(expr, Expr::Try(_)) && !self.in_closure;
                visit_mut::visit_expr_mut(self, expr);
            }
        }
        self.bound.truncate(outer);
    }

    /// Visits an operand, whose brackets no lint objects to.
    fn operand(&mut self, operand: &mut Expr) {
        match operand {
            Expr::Paren(inner) => self.visit_expr_mut(&mut inner.expr),
            _ => self.visit_expr_mut(operand),
        }
    }

    fn method_call(&mut self, call: &mut syn::ExprMethodCall) {
        escape::restore(&mut call.method);
        let method = call.method.to_string();
        let glance = GLANCES.contains(&&*method);
        let in_place = glance || INSPECTIONS.contains(&&*method);
        let first = self.seen.len();
        self.will_call(call);
        self.expr(
            &mut call.receiver,
            if in_place { Position::Borrowed } else { Position::Receiver },
        );
        if GUARDS.contains(&&*method) && call.args.is_empty() {
            self.seen[first..].iter_mut().for_each(|seen| seen.guarded = true);
        }
        for argument in &mut call.args {
            if matches!(argument, Expr::Closure(_)) {
                self.callee = Callee::Method;
            }
            self.arguments(&method, std::iter::once(argument));
        }
        if glance {
            self.release(first);
        } else if CONSUMERS.contains(&&*method) {
            self.drop_closures(first);
        }
    }

    /// In `a += b`, the types decide which side runs first.
    fn compound(&mut self, assignment: &mut syn::ExprBinary) {
        let first = self.seen.len();
        self.visit_expr_mut(&mut assignment.left);
        let count = self.seen.len() - first;
        self.visit_expr_mut(&mut assignment.right);
        let (left, right) = self.seen[first..].split_at_mut(count);
        for seen in right {
            seen.overtakes |= left.iter().any(|other| other.read.input == seen.read.input);
        }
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
        self.seen[first..].iter_mut().for_each(|seen| seen.release(now, self.holders));
    }

    /// Ends the borrows that only the closures made since read `first` hold.
    pub fn drop_closures(&mut self, first: usize) {
        let now = self.seen.len();
        for seen in &mut self.seen[first..] {
            if seen.ends_with_holder && seen.holders == self.holders + 1 {
                seen.release(now, self.holders);
            }
        }
    }

    /// Visits code that may run later, and borrows what it reads until then.
    pub fn deferring(&mut self, visit: impl FnOnce(&mut Self)) {
        self.holders += 1;
        self.repeating(visit);
        self.holders -= 1;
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
        let outer = self.bound.len();
        let count = block.stmts.len();
        for (index, statement) in block.stmts.iter_mut().enumerate() {
            // With no variable in scope, a statement has nowhere to leave a borrow.
            let releases =
                self.bound.is_empty() && index + 1 < count && !matches!(statement, Stmt::Local(_));
            self.region(releases, |this| match statement {
                Stmt::Local(local) => {
                    if let Some(init) = &mut local.init {
                        this.will_match(&init.expr, std::iter::once(&mut local.pat));
                        this.visit_local_init_mut(init);
                    }
                    this.visit_pat_mut(&mut local.pat);
                }
                Stmt::Macro(call) => {
                    let first = this.seen.len();
                    let bindings = this.bind_captures(&call.mac);
                    if let Some(replacement) = this.call_macro(&mut call.mac) {
                        *statement = Stmt::Expr(replacement, call.semi_token);
                    } else if !bindings.is_empty() {
                        // In no block, which would hide the variables that the macro declares.
                        *statement = Stmt::Item(syn::Item::Verbatim(quote!(#bindings #call)));
                    }
                    if index + 1 < count {
                        this.drop_closures(first);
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
            Pat::Paren(inner) => inner.paren_token.span = unlinted(inner.paren_token.span),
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

/// Brackets in the same place that count as the macro's, so that rustc does not call them needless.
/// In an equation they may not be: `{ X.a }` asks for a copy.
fn unlinted(span: DelimSpan) -> DelimSpan {
    let mut group = Group::new(Delimiter::None, TokenStream::new());
    group.set_span(Span::call_site().located_at(span.join()));
    group.delim_span()
}

fn is_comparison(op: BinOp) -> bool {
    matches!(
        op,
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_)
    )
}

/// An equation that can fail returns a `Result`, which its own `return`s must not notice.
struct WrapReturns(TokenStream);

impl VisitMut for WrapReturns {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if !matches!(expr, Expr::Closure(_) | Expr::Async(_)) {
            visit_mut::visit_expr_mut(self, expr);
        }
        if let Expr::Return(exit) = expr {
            let value = exit.expr.take().unwrap_or_else(|| parse_quote!(()));
            let wrapper = &self.0;
            exit.expr = Some(Box::new(Expr::Verbatim(quote!(#wrapper(#value)))));
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// Whether an operator also assigns, as `+=` does.
pub fn is_compound(op: BinOp) -> bool {
    let text = op.to_token_stream().to_string();
    text.ends_with('=') && !["==", "!=", "<=", ">="].contains(&text.as_str())
}
