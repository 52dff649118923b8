//! Reads that Rust would accept, or refuse in strange words, and that cannot do what was meant.

use syn::{BinOp, Expr, Pat};

use super::Aspect;
use super::rewrite::Rewriter;
use crate::fault::Place;
use crate::model::{Flow, Ty};
use crate::notation::syntax::Name;

impl Rewriter<'_, '_> {
    /// Refuses an expression that is a slip as a whole, and tells whether it was one.
    pub fn refuse_slip(&mut self, expr: &Expr) -> bool {
        match expr {
            Expr::If(choice) => self.refuse_condition(&choice.cond),
            Expr::While(repeat) => self.refuse_condition(&repeat.cond),
            Expr::Match(choice) => choice.arms.iter().any(|arm| match &arm.pat {
                Pat::Guard(guarded) => self.refuse_condition(&guarded.guard),
                _ => false,
            }),
            _ => false,
        }
    }

    /// Refuses a condition that has `=` for `==`.
    pub fn refuse_condition(&mut self, condition: &Expr) -> bool {
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            match part {
                Expr::Assign(assign) => {
                    self.resolver
                        .faults
                        .error(assign.eq_token.span, "`=` assigns, and cannot be a condition")
                        .help("write `==` to compare");
                    return true;
                }
                Expr::Paren(inner) => pending.push(&inner.expr),
                Expr::Unary(unary) => pending.push(&unary.expr),
                Expr::Binary(both) if matches!(both.op, BinOp::And(_) | BinOp::Or(_)) => {
                    pending.extend([&*both.right, &*both.left]);
                }
                _ => {}
            }
        }
        false
    }

    /// In `E -> "!" E`, a read of `E.val` is the left side's, and seldom meant to be.
    pub fn warn_of_namesake(&mut self, leaf: usize, aspect: Aspect, name: &Name, place: Place) {
        let (Aspect::Attribute(id), 0) = (aspect, leaf) else { return };
        let grammar = &self.resolver.grammar;
        let declaration = &grammar.declarations[id];
        let name = &name.text;
        let namesake = self.names.occurrences[1..].iter().find(|other| other.text == *name);
        // An attribute that is defined from itself gets an error of its own.
        let is_suspect = declaration.flow == Flow::Synthesized
            && self.equation.result != Ty::Declared(id)
            && self.names.layer == grammar.own_layer();
        if !is_suspect {
            return;
        }
        let Some(namesake) = namesake else { return };
        let message = format!("this reads the left side's `{}`", declaration.name);
        if self.resolver.told.insert((self.names.leaves[0].site().production, message.clone())) {
            self.resolver
                .faults
                .warning(place, message)
                .label(namesake.span, format!("not that of this `{name}`"))
                .help(format!("call the right side's `{name}1`, so that each has its own name"));
        }
    }
}
