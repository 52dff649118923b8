//! Reads that Rust would accept, or refuse in strange words, and that cannot do what was meant.

use syn::Expr;

use super::Aspect;
use super::rewrite::{Position, Rewriter};
use crate::fault::Place;
use crate::model::{Flow, Ty};
use crate::notation::escape::source_text;
use crate::notation::syntax::Name;

const COLLECTIONS: [&str; 7] =
    ["Vec", "String", "VecDeque", "HashMap", "HashSet", "BTreeMap", "BTreeSet"];
/// How the names start of the methods that change one of those in place.
const CHANGES: [&str; 12] = [
    "push", "pop", "insert", "remove", "extend", "append", "clear", "truncate", "retain", "sort",
    "dedup", "reverse",
];

impl Rewriter<'_, '_> {
    /// In `E -> "!" E`, a read of `E.val` is the left side's, and seldom meant to be.
    pub fn warn_of_twin(&mut self, leaf: usize, aspect: Aspect, name: &Name, place: Place) {
        let (Aspect::Attribute(id), 0) = (aspect, leaf) else { return };
        let grammar = &self.resolver.grammar;
        let (declaration, name) = (&grammar.declarations[id], &name.text);
        let twin = self.names.occurrences[1..].iter().find(|other| other.text == *name);
        // An attribute that is defined from itself gets an error of its own.
        let is_suspect = declaration.flow == Flow::Synthesized
            && self.equation.result != Ty::Declared(id)
            && self.names.layer == grammar.own_layer();
        let Some(twin) = twin.filter(|_| is_suspect) else { return };
        let message = format!("this reads the left side's `{}`", declaration.name);
        if self.resolver.told.insert((self.names.leaves[0].site().production, message.clone())) {
            self.resolver
                .faults
                .warning(place, message)
                .label(twin.span, format!("not that of this `{name}`"))
                .help(format!("call the right side's `{name}1`, so that each has its own name"));
        }
    }

    /// Visits a statement whose value is thrown away, and refuses one such as `X.a.push(item);`.
    pub fn discarded(&mut self, statement: &mut Expr) {
        let (before, first) = (statement_call(statement), self.seen.len());
        self.expr(statement, Position::Owned);
        let (Some((shown, place)), Expr::MethodCall(call)) = (before, &*statement) else { return };
        let Expr::Verbatim(receiver) = &*call.receiver else { return };
        if receiver.to_string() != format!("__use_{first}") {
            return;
        }
        let is_collection = match &self.equation.inputs[self.seen[first].read.input].ty {
            Ty::List(_) => true,
            Ty::Declared(id) => match &self.resolver.grammar.declarations[*id].ty {
                syn::Type::Path(ty) => {
                    let last = ty.path.segments.last();
                    last.is_some_and(|last| COLLECTIONS.iter().any(|name| last.ident == name))
                }
                _ => false,
            },
            _ => false,
        };
        if is_collection {
            let method = &call.method;
            self.resolver
                .faults
                .error(place, format!("`{shown}` is defined once, and cannot be changed in place"))
                .help(format!(
                    "define a new value from it: `{{ let mut all = {shown}; all.{method}(...); all }}`"
                ));
        }
    }
}

/// The receiver's text and the place, if this calls a changing method on a name or a name's field.
fn statement_call(statement: &Expr) -> Option<(String, Place)> {
    let Expr::MethodCall(call) = statement else { return None };
    let (method, receiver) = (call.method.to_string(), &*call.receiver);
    let base = if let Expr::Field(field) = receiver { &field.base } else { receiver };
    let changes = CHANGES.iter().any(|change| method.split('_').next() == Some(change));
    (changes && matches!(base, Expr::Path(_))).then(|| {
        let shown = source_text(quote::ToTokens::to_token_stream(receiver));
        (shown, Place::of(receiver).to(call.method.span()))
    })
}
