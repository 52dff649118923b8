//! Finds the values that copy rules pass on, so that the evaluators can do so without cloning.
//!
//! Declarations that copy rules join are one *class*. In a store, the instances of a class hold
//! indexes into one pool of values. In a scheduled visit they are `Handle`s, which count their
//! references if the value would otherwise be cloned for a second user.
//!
//! ```text
//! syn code: String on E;
//! syn listing: String on S;
//! syn backup: String on S;
//! S -> E { S.listing = E.code;  S.backup = E.code; }
//! ```
//!
//! The two copy rules put `code`, `listing` and `backup` in one class. The visit to `S` gives one
//! string as two results, so the class is counted. Without `backup` the string would just move.
//! Were the type `i64`, which is cheap to clone, there would be no class.

use super::liveness::Liveness;
use crate::analysis::{Demand, Schedule, Step, Useful};
use crate::model::{AttributeId, DeclarationId, Grammar, IdVec, Slot, Ty};

/// Types that are cloned in constant time. So are references, and options and tuples of these.
const CHEAP: [&str; 22] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize", "Span", "Env", "Ast", "Rc", "Arc", "Ref",
];

/// The classes of one grammar.
pub struct Copies {
    /// By attribute: the first declaration of its class, if it is copied and is not cheap to clone.
    classes: IdVec<AttributeId, Option<DeclarationId>>,
}

impl Copies {
    pub fn new(grammar: &Grammar) -> Copies {
        let declared = |id: AttributeId| match grammar.attributes[id].ty {
            Ty::Declared(declaration) => Some(declaration),
            _ => None,
        };
        let mut representatives: IdVec<DeclarationId, Option<DeclarationId>> =
            grammar.declarations.table(None);
        for (_, rule) in grammar.rules().filter(|(_, rule)| grammar.is_copy(rule)) {
            let source = rule.slots().next().and_then(|slot| declared(slot.attribute));
            let Some((from, to)) = source.zip(declared(rule.target.attribute)) else { continue };
            if is_cheap(&grammar.declarations[to].ty) {
                continue;
            }
            let first = *representatives[from].get_or_insert(from);
            let second = *representatives[to].get_or_insert(to);
            if first != second {
                // The classes become one, which goes by the earlier declaration.
                for representative in representatives.iter_mut().flatten() {
                    if *representative == first.max(second) {
                        *representative = first.min(second);
                    }
                }
            }
        }
        Copies {
            classes: grammar.attributes.ids().map(|id| representatives[declared(id)?]).collect(),
        }
    }

    pub fn class(&self, attribute: AttributeId) -> Option<DeclarationId> {
        self.classes[attribute]
    }

    pub fn is_pooled(&self, attribute: AttributeId) -> bool {
        self.classes[attribute].is_some()
    }

    /// By attribute: whether some visit has two users for one value of its class.
    pub fn counted(
        &self,
        grammar: &Grammar,
        useful: &Useful,
        demand: &Demand,
        schedule: &Schedule,
    ) -> IdVec<AttributeId, bool> {
        let mut shared: Vec<AttributeId> =
            self.classes.ids().filter(|&id| demand.kept[id]).collect();
        for id in grammar.productions.ids().filter(|&id| useful.productions[id]) {
            let liveness = Liveness::new(grammar, schedule, id);
            let is_lent = |slot: &Slot| slot.at == 0 && schedule.lent[slot.attribute];
            for (visit_number, plan) in schedule.plans[id].iter().enumerate() {
                shared.extend(
                    liveness.stores(visit_number).into_iter().filter(is_lent).map(|s| s.attribute),
                );
                // An equation that takes a value which is still needed makes its own clone.
                let passes_on = |step: &usize| !matches!(plan.get(*step), Some(Step::Rule(_)));
                for step in (0..=plan.len()).filter(passes_on) {
                    for (read, (slot, takes)) in
                        liveness.reads(visit_number, step).iter().enumerate()
                    {
                        if *takes && (is_lent(slot) || !liveness.moves(visit_number, step, read)) {
                            shared.push(slot.attribute);
                        }
                    }
                }
            }
        }
        let mut is_counted = grammar.declarations.table(false);
        for class in shared.into_iter().filter_map(|id| self.classes[id]) {
            is_counted[class] = true;
        }
        self.classes.iter().map(|class| class.is_some_and(|id| is_counted[id])).collect()
    }
}

/// Whether a type is known by its spelling to be cheap to clone. Being wrong costs only time.
fn is_cheap(ty: &syn::Type) -> bool {
    match ty {
        syn::Type::Reference(_) => true,
        syn::Type::Group(inner) => is_cheap(&inner.elem),
        syn::Type::Tuple(tuple) => tuple.elems.iter().all(is_cheap),
        syn::Type::Path(ty) => {
            let mut segments = ty.path.segments.iter().rev();
            let Some(last) = segments.next() else { return false };
            let is_in =
                |module: &syn::PathSegment| module.ident == "node" || module.ident == "build";
            match &last.arguments {
                syn::PathArguments::AngleBracketed(inner) if last.ident == "Option" => {
                    matches!(inner.args.first(), Some(syn::GenericArgument::Type(item)) if is_cheap(item))
                }
                _ => {
                    CHEAP.iter().any(|name| last.ident == name)
                        || segments.next().is_some_and(is_in)
                }
            }
        }
        _ => false,
    }
}
