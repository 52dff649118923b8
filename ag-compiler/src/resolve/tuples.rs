//! One equation for several attributes, as a local for the tuple and an equation for each part.
//!
//! ```text
//! (E.type, E.value) = f(x);    =>    let t: (Type, Value) = f(x);  E.type = t.0;  E.value = t.1;
//! ```
//!
//! The local is named `(E.type, E.value)`, which is how messages and views show it.

use super::names::Names;
use super::{Body, Mention, Resolver, Target};
use crate::fault::Place;
use crate::model::{DeclarationId, Role, Site, Ty};
use crate::notation::syntax::{Code, Part, TUPLE};

/// A part with its names looked up.
struct Defined {
    shown: String,
    place: Place,
    leaf: usize,
    declaration: DeclarationId,
    scope: Vec<Site>,
}

impl Resolver<'_> {
    pub(super) fn tuple(
        &mut self,
        overrides: bool,
        parts: &[Part],
        code: &Code,
        mut names: Names,
        body: &mut Body,
    ) -> Option<()> {
        let targets: Vec<Defined> =
            parts.iter().map(|part| self.part(part, &names)).collect::<Option<_>>()?;
        names.scope = self.common_scope(&targets)?;

        let shown: Vec<&str> = targets.iter().map(|target| &*target.shown).collect();
        let whole = format!("({})", shown.join(", "));
        let ty = Ty::Tuple(targets.iter().map(|target| Ty::Declared(target.declaration)).collect());
        let production = self.grammar.production_of(body.production, &names.scope);
        let local = self.grammar.add_local(production, &whole, Role::Tuple, ty.clone());
        self.define(Target::Local(local), code, names.clone(), body);

        names.variables.push((TUPLE.into(), Mention::Local(local), ty));
        for (index, (part, defined)) in parts.iter().zip(&targets).enumerate() {
            let Defined { shown, place, leaf, declaration, .. } = defined;
            let target = Target::Attribute(*leaf, *declaration);
            if self.make_room(target, overrides, (shown, *place), names.layer, body) {
                let equation = self.define(target, &part.code, names.clone(), body);
                self.grammar.equations[equation].text = format!("{shown} = {whole}.{index}");
            }
        }
        Some(())
    }

    fn part(
        &mut self,
        Part { occurrence, attribute, .. }: &Part,
        names: &Names,
    ) -> Option<Defined> {
        let shown = format!("{}.{}", occurrence.text, attribute.text);
        let place = Place::from(occurrence.span).to(attribute.span);
        self.not_a_local(names, occurrence, place)?;
        let leaf = self.leaf(names, occurrence)?;
        let declaration = self.definable(names, leaf, occurrence, attribute)?;
        if self.grammar.declarations[declaration].is_optional() {
            self.faults
                .error(place, format!("`{shown}` is evaluated only where it is read, so it cannot share an equation"))
                .label(self.grammar.declarations[declaration].span, "declared here")
                .help("give it an equation of its own");
            return None;
        }
        let scope = self.scope_of(names.leaves, leaf, declaration);
        Some(Defined { shown, place, leaf, declaration, scope })
    }

    /// The groups for each of whose elements the equation runs, on which its parts must agree.
    fn common_scope(&mut self, targets: &[Defined]) -> Option<Vec<Site>> {
        let first = targets.first()?;
        let Some(other) = targets.iter().find(|target| target.scope != first.scope) else {
            return Some(first.scope.clone());
        };
        let (outer, inner) =
            if first.scope.len() < other.scope.len() { (first, other) } else { (other, first) };
        let message = format!(
            "`{}` is defined for each element of a list or an option, and `{}` is not defined for the same ones",
            inner.shown, outer.shown
        );
        self.faults.error(other.place, message).help("give each an equation of its own");
        None
    }
}
