//! `a || b`, which joins texts in a textbook and is only "or" in Rust.

use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Lit, Type};

use super::items::last_segment;
use crate::fault::{Faults, Place};
use crate::model::{Equation, Grammar, Placeholder, Ty};

#[derive(Clone, Copy)]
enum Joined {
    Texts,
    Lists,
}

pub fn check(grammar: &Grammar, equation: &Equation, faults: &mut Faults) {
    if !equation.text.contains('|') {
        return;
    }
    let Ok(mut code) = syn::parse2::<Expr>(equation.code.clone()) else { return };
    let mut finder = Finder { grammar, equation, found: None };
    finder.visit_expr_mut(&mut code);
    let whole = || operator(&code).zip(finder.of_type(&equation.result));
    let Some((place, joined)) = finder.found.or_else(whole) else { return };
    let (what, fix) = match joined {
        Joined::Texts => ("texts", "format!(\"{}{}\", a, b)"),
        Joined::Lists => ("lists", "[a, b].concat()"),
    };
    faults
        .error(place, format!("in Rust, `||` means \"or\", and does not join {what}"))
        .help(format!("write `{fix}`; an `.sdd` file takes `a || b` as it is"));
}

/// The place of the `||`, if an expression is `a || b`.
fn operator(expr: &Expr) -> Option<Place> {
    match expr {
        Expr::Binary(binary) if matches!(binary.op, BinOp::Or(_)) => Some(Place::of(&binary.op)),
        _ => None,
    }
}

struct Finder<'a> {
    grammar: &'a Grammar,
    equation: &'a Equation,
    found: Option<(Place, Joined)>,
}

impl Finder<'_> {
    fn of_type(&self, ty: &Ty) -> Option<Joined> {
        let declared = match ty {
            Ty::Text => return Some(Joined::Texts),
            Ty::List(_) => return Some(Joined::Lists),
            Ty::Declared(id) => &self.grammar.declarations[*id].ty,
            _ => return None,
        };
        let target = if let Type::Reference(borrow) = declared { &borrow.elem } else { declared };
        match last_segment(target)?.ident.to_string().as_str() {
            "String" | "str" => Some(Joined::Texts),
            "Vec" => Some(Joined::Lists),
            _ => None,
        }
    }

    fn of_operand(&self, operand: &Expr) -> Option<Joined> {
        match operand {
            Expr::Paren(inner) => self.of_operand(&inner.expr),
            Expr::Lit(literal) if matches!(literal.lit, Lit::Str(_) | Lit::Char(_)) => {
                Some(Joined::Texts)
            }
            Expr::Macro(call) if call.mac.path.is_ident("format") => Some(Joined::Texts),
            Expr::MethodCall(call) if call.method == "to_string" => Some(Joined::Texts),
            Expr::Path(path) => {
                let Placeholder(index) = Placeholder::recognise(path.path.get_ident()?)?;
                let input = self.equation.uses.get(index)?.input;
                self.of_type(&self.equation.inputs[input].ty)
            }
            _ => None,
        }
    }
}

impl VisitMut for Finder<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let (None, Some(place), Expr::Binary(binary)) = (self.found, operator(expr), &*expr) {
            let joined = self.of_operand(&binary.left).or_else(|| self.of_operand(&binary.right));
            self.found = joined.map(|joined| (place, joined));
        }
    }
}
