//! Code that changes a value which is defined once. An owned read is a copy, so Rust would let
//! the change through, and nothing would see it.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Member, Pat, UnOp};

use super::names::Names;
use super::notes::{Changed, Doubtful, Purpose};
use super::reads::bare;
use super::rewrite::Rewriter;
use super::{Aspect, Body, Mention, Resolver, Target};
use crate::fault::Place;
use crate::model::{Ty, Usage};
use crate::notation::escape::{self, REMOTE, source_text};
use crate::notation::syntax::Name;

const COLLECTIONS: [&str; 7] =
    ["Vec", "String", "VecDeque", "HashMap", "HashSet", "BTreeMap", "BTreeSet"];
/// How the names start of the methods that are called only to change one of those in place.
const UPDATES: [&str; 12] = [
    "push", "pop", "insert", "remove", "extend", "append", "clear", "truncate", "retain", "sort",
    "dedup", "reverse",
];
/// The other methods that change a list or an option, but for those that end in `_mut`.
#[rustfmt::skip]
const CHANGES: [&str; 20] = [
    "clone_from", "clone_from_slice", "copy_from_slice", "copy_within", "drain", "extract_if",
    "fill", "fill_with", "get_or_insert", "get_or_insert_with", "replace", "resize", "resize_with",
    "rotate_left", "rotate_right", "splice", "split_off", "swap", "swap_remove", "take",
];

impl Rewriter<'_, '_> {
    /// The read that `expr` is, or is a part of.
    fn whole<'e>(&self, mut expr: &'e Expr) -> Option<&'e Expr> {
        while !self.is_read(expr) {
            expr = match expr {
                Expr::Paren(inner) => &inner.expr,
                Expr::Group(inner) => &inner.expr,
                Expr::Field(field) => &field.base,
                Expr::Index(index) => &index.expr,
                Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => &unary.expr,
                _ => return None,
            };
        }
        Some(expr)
    }

    fn is_read(&self, expr: &Expr) -> bool {
        let (receiver, member, called) = match expr {
            Expr::Field(syn::ExprField { base, member: Member::Named(member), .. }) => {
                (base, member, false)
            }
            Expr::MethodCall(call) => (&call.receiver, &call.method, true),
            _ => return bare(expr).is_some_and(|name| self.is_value(&name.text)),
        };
        let member = escape::plain(member);
        member.starts_with(REMOTE)
            || bare(receiver).is_some_and(|name| self.is_occurrence(&name, &member, called))
    }

    fn is_value(&self, name: &str) -> bool {
        let is_known = self.variable(name).is_some() || self.names.has_occurrence(name);
        is_known && !self.bound.iter().any(|bound| bound == name)
    }

    /// The first read that the left side of an assignment writes to.
    fn assigned<'e>(&self, left: &'e Expr) -> Option<&'e Expr> {
        let parts: Vec<&Expr> = match left {
            Expr::Paren(inner) => vec![&inner.expr],
            Expr::Group(inner) => vec![&inner.expr],
            Expr::Tuple(tuple) => tuple.elems.iter().collect(),
            Expr::Array(array) => array.elems.iter().collect(),
            Expr::Call(call) => call.args.iter().collect(),
            Expr::Struct(record) => record.fields.iter().map(|field| &field.expr).collect(),
            _ => return self.whole(left),
        };
        parts.into_iter().find_map(|part| self.assigned(part))
    }

    /// Refuses an assignment to a local, a parameter or a read, and tells whether it was one.
    pub fn refuse_assignment(&mut self, left: &Expr) -> bool {
        let Some(read) = self.assigned(left) else { return false };
        let shown = source_text(read.to_token_stream());
        self.resolver.cannot_assign(self.names, &shown, Place::of(left));
        true
    }

    /// Notes that `expr`, which is visited next, is taken mutably.
    pub fn will_change(&mut self, expr: &Expr, purpose: Purpose) {
        let Some(read) = self.whole(expr) else { return };
        let shown = source_text(read.to_token_stream());
        let is_listed = match read {
            Expr::Field(syn::ExprField { member: Member::Named(member), .. }) => {
                !member.to_string().starts_with(REMOTE)
            }
            other => bare(other).is_some(),
        };
        let index = (is_listed && self.kept.is_none()).then_some(self.seen.len());
        self.changed.push(Changed { shown, place: Place::of(read), read: index, purpose });
    }

    /// The same for a method's receiver, if the method changes it.
    pub fn will_call(&mut self, call: &syn::ExprMethodCall) {
        let method = call.method.to_string();
        let changes = is_update(&method) || CHANGES.contains(&&*method) || method.ends_with("_mut");
        // Through a reference, or in a closure that keeps it, a receiver is only borrowed.
        let count = self.changed.len();
        if changes {
            self.will_change(&call.receiver, Purpose::Unknown);
        }
        if self.changed.get(count).is_some_and(|changed| changed.read.is_none()) {
            self.changed.pop();
        }
    }

    /// The same for a value that is matched, if a pattern has a `ref mut`.
    pub fn will_match<'p>(&mut self, value: &Expr, patterns: impl Iterator<Item = &'p mut Pat>) {
        let mut search = MutableBinding(false);
        patterns.for_each(|pattern| search.visit_pat_mut(pattern));
        if search.0 {
            self.will_change(value, Purpose::Unknown);
        }
    }

    /// Gives a purpose to the change of an argument such as `&mut X.a`, which has been visited.
    fn explain(&mut self, first: usize, purpose: Purpose) {
        if let [changed] = &mut self.changed[first..] {
            changed.purpose = purpose;
        }
    }

    /// Visits the arguments of a function or a method of this name.
    pub fn arguments<'e>(&mut self, callee: &str, arguments: impl Iterator<Item = &'e mut Expr>) {
        let first = self.changed.len();
        arguments.for_each(|argument| self.visit_expr_mut(argument));
        if ["append", "take"].contains(&callee) {
            self.explain(first, Purpose::Contents);
        }
    }

    /// Visits a statement whose value is thrown away, and refuses one such as `X.a.push(item);`.
    pub fn discarded(&mut self, statement: &mut Expr) {
        let update = self.update(statement);
        let lends_one = matches!(statement, Expr::Call(call)
            if call.args.iter().filter(|argument| is_lent_mutably(argument)).count() == 1);
        let first_read = self.seen.len();
        let first_change = self.changed.len();
        self.visit_expr_mut(statement);
        if lends_one {
            self.explain(first_change, Purpose::Effect);
        }
        let Some((shown, method, place)) = update else { return };
        let Some(seen) = self.seen.get(first_read) else { return };
        if self.is_collection(&self.equation.inputs[seen.read.input].ty) {
            self.changed.truncate(first_change);
            self.resolver
                .faults
                .error(place, format!("`{shown}` is defined once, and cannot be changed in place"))
                .help(format!(
                    "define a new value from it: `{{ let mut all = {shown}; all.{method}(...); all }}`"
                ));
        }
    }

    /// The receiver's text, the method and the place, if this calls an updating method on a read.
    fn update(&self, statement: &Expr) -> Option<(String, String, Place)> {
        let Expr::MethodCall(call) = statement else { return None };
        let method = call.method.to_string();
        let shown = source_text(call.receiver.to_token_stream());
        let is_direct = matches!(*call.receiver, Expr::Path(_) | Expr::Field(_))
            && self.is_read(&call.receiver)
            && !shown.contains("->");
        let place = Place::of(&call.receiver).to(call.method.span());
        (is_direct && is_update(&method)).then_some((shown, method, place))
    }

    fn is_collection(&self, ty: &Ty) -> bool {
        let Ty::Declared(id) = ty else { return matches!(ty, Ty::List(_)) };
        let syn::Type::Path(ty) = &self.resolver.grammar.declarations[*id].ty else { return false };
        let last = ty.path.segments.last();
        last.is_some_and(|last| COLLECTIONS.iter().any(|name| last.ident == name))
    }

    /// Warns of the changes that this equation shows to be lost, and leaves the rest to its body.
    pub fn settle_changes(&mut self) {
        if self.names.layer != self.resolver.grammar.own_layer() {
            return;
        }
        for changed in std::mem::take(&mut self.changed) {
            let Some(index) = changed.read else {
                if changed.purpose != Purpose::Contents {
                    self.resolver.warn_of_loss(&changed);
                }
                continue;
            };
            // A borrowed value changes through a cell, or else rustc refuses the change.
            let owned = self.seen.get(index).filter(|seen| seen.read.usage == Usage::Clone);
            let Some(seen) = owned else { continue };
            let mut later = self.seen[index + 1..].iter();
            let is_read_again =
                later.any(|other| other.read.input == seen.read.input && !other.excludes(seen));
            let is_lost = match changed.purpose {
                Purpose::Effect => true,
                Purpose::Contents => is_read_again,
                Purpose::Unknown => is_read_again || seen.repeated,
            };
            if is_lost {
                self.resolver.warn_of_loss(&changed);
            } else if changed.purpose == Purpose::Unknown && !self.names.leaves.is_empty() {
                let mention = self.mentions[seen.read.input];
                self.resolver.doubtful.push(Doubtful { changed, mention });
            }
        }
    }
}

impl Resolver<'_> {
    fn cannot_assign(&mut self, names: &Names, shown: &str, place: Place) {
        let message = format!("`{shown}` is defined once, and cannot be assigned to");
        let help = format!(
            "compute the whole value where it is defined, as with `.iter().sum()` for a list, or change a copy: `{{ let mut new = {shown}; ...; new }}`"
        );
        self.error_once(names, place, message, help);
    }

    /// Refuses `t.field = ...;` for a local `t`, which has the look of an equation.
    pub(super) fn not_a_local(&mut self, names: &Names, name: &Name, place: Place) -> Option<()> {
        let is_local = names.variables.iter().any(|(known, ..)| *known == name.text);
        if is_local && !names.has_occurrence(&name.text) {
            self.cannot_assign(names, &name.text, place);
            return None;
        }
        Some(())
    }

    /// Warns of the changes to values that the rest of a body reads, defines or passes on.
    pub(super) fn warn_of_lost_changes(&mut self, body: &Body) {
        let defines = |target| body.definitions.iter().any(|other| other.target == target);
        for Doubtful { changed, mention } in std::mem::take(&mut self.doubtful) {
            let readers = body.definitions.iter().filter(|other| other.mentions.contains(&mention));
            let leaves_the_body = match mention {
                Mention::Of(leaf, Aspect::Attribute(id)) => {
                    let name = &self.grammar.declarations[id].name;
                    let upper = self.find(self.symbol_of(&body.leaves[0]), name);
                    let is_copied_up = leaf > 0
                        && upper.is_some_and(|upper| !defines(Target::Attribute(0, upper)));
                    is_copied_up || defines(Target::Attribute(leaf, id))
                }
                _ => false,
            };
            // Each equation has parameters of its own.
            let is_shared = readers.count() > 1 && !matches!(mention, Mention::Argument(_));
            if leaves_the_body || is_shared {
                self.warn_of_loss(&changed);
            }
        }
    }

    fn warn_of_loss(&mut self, Changed { shown, place, .. }: &Changed) {
        self.faults
            .warning(*place, format!("this changes a copy of `{shown}`, so the change is lost"))
            .help(format!(
                "to keep the change, name the copy: `let mut new = {shown};`. If it is not needed, write `{{ {shown} }}`"
            ));
    }
}

fn is_update(method: &str) -> bool {
    UPDATES.iter().any(|update| method.split('_').next() == Some(update))
}

fn is_lent_mutably(argument: &Expr) -> bool {
    matches!(argument, Expr::Reference(borrow) if borrow.mutability.is_some())
}

/// Finds a `ref mut` in a pattern.
struct MutableBinding(bool);

impl VisitMut for MutableBinding {
    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        self.0 |= binding.by_ref.is_some() && binding.mutability.is_some();
        visit_mut::visit_pat_ident_mut(self, binding);
    }

    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
