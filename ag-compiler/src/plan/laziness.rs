//! Which equations fetch a value only when they come to read it.
//!
//! On demand, `if E.ok { E1.val } else { 0 }` must not evaluate `E1.val` unless `E.ok` holds. So its
//! function takes a *thunk* for each input, which it calls at the read.

use crate::analysis::Demand;
use crate::model::{
    Action, DeclarationId, Equation, EquationId, Grammar, IdVec, Input, Passing, Ty, Usage,
};

/// For each equation, whether it reads only what the branch taken reads.
pub fn lazy_readers(grammar: &Grammar, demand: Option<&Demand>) -> IdVec<EquationId, bool> {
    let must = |e: &Equation| {
        e.is_remote() || e.result == Ty::Fact || e.uses.iter().any(|read| read.usage == Usage::Call)
    };
    let mut lazy: IdVec<EquationId, bool> = grammar.equations.iter().map(must).collect();
    for (_, rule) in grammar.rules().filter(|(_, rule)| !grammar.is_copy(rule)) {
        if let (Action::Call(id), Some(demand)) = (rule.action, demand) {
            lazy[id] |= demand.reads_lazily(rule);
        }
    }
    for (equation, lazy) in grammar.equations.iter().zip(&mut lazy) {
        if equation.layer != grammar.own_layer() {
            *lazy = grammar.is_lazy_in_base(equation);
        }
    }
    lazy
}

/// The function that such an equation takes in the place of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thunk {
    /// It gives the value, and is called once at most.
    Once,
    /// It gives a reference.
    Borrow,
    /// It takes the arguments of this declaration, and gives a reference.
    Call(DeclarationId),
}

impl Thunk {
    /// `None` for an input that costs nothing to compute.
    pub fn of(equation: &Equation, input: usize) -> Option<Thunk> {
        let mut uses = equation.uses.iter().filter(|read| read.input == input);
        Some(match &equation.inputs[input] {
            input if input.passing == Passing::Plain => return None,
            Input { ty: Ty::Declared(id), .. }
                if uses.clone().any(|read| read.usage == Usage::Call) =>
            {
                Thunk::Call(*id)
            }
            _ if uses.all(|read| read.usage == Usage::Move) => Thunk::Once,
            _ => Thunk::Borrow,
        })
    }
}
