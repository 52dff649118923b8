//! `%declares`, `%refers`, `%hover` and `%complete`. Each is an equation that gives a `Fact`.

use attrgram_format::editor::{KINDS, Statement, Verb};
use proc_macro2::Span;
use quote::{format_ident, quote_spanned};

use super::names::Names;
use super::reads::bare;
use super::{Body, Resolver, Target};
use crate::fault::Place;
use crate::model::{Attribute, Direction, EditorRule, Role, Ty};
use crate::notation::syntax::{Code, Name};

impl Resolver<'_> {
    pub(super) fn editor_statement(
        &mut self,
        verb: Verb,
        occurrence: &Name,
        code: &Code,
        names: Names,
        body: &mut Body,
    ) -> Option<()> {
        let leaf = &names.leaves[self.leaf(&names, occurrence)?];
        if leaf.common(&names.scope) < leaf.groups().len() {
            let name = &occurrence.text;
            self.faults
                .error(occurrence.span, format!("`{name}` is in a list or an option"))
                .help(format!("put the statement in `for {name} {{ }}`"));
            return None;
        }
        if verb == Verb::Declares {
            self.refuse_unquoted_kind(code, &names)?;
        }
        let production = self.grammar.production_of(body.production, &names.scope);
        let levels = names.scope.len() - leaf.groups().len();
        let statement =
            Statement { verb, production: production.index(), levels, at: leaf.site().at };
        // It is among no production's locals, so no analysis and no sweep meets it.
        let check = self.grammar.attributes.push(Attribute {
            name: "check".into(),
            symbol: self.grammar.productions[production].lhs(),
            direction: Direction::Local(production),
            role: Role::Check,
            ty: Ty::Fact,
        });
        let id = self.define(Target::Local(check), code, names, body);
        let is_first_use = self.grammar.editor_rules.iter().all(|own| own.equation != id);
        self.grammar.editor_rules.push(EditorRule {
            statement,
            check,
            equation: id,
            reads: vec![],
        });
        let equation = &mut self.grammar.equations[id];
        if !is_first_use || equation.code.is_empty() {
            return Some(());
        }
        if equation.reports {
            self.faults
                .error(equation.place, format!("`%{}` cannot report anything", verb.word()))
                .help("it runs only when an editor asks; report in a check of its own");
        }
        let span = Span::call_site().located_at(Place::of(&code.expr).first);
        let constructor = format_ident!("{}", verb.word(), span = span);
        let value = &equation.code;
        equation.code = quote_spanned!(span=> __rt::Fact::#constructor(#value));
        Some(())
    }

    fn refuse_unquoted_kind(&mut self, code: &Code, names: &Names) -> Option<()> {
        if let Some(word) = bare(&code.expr)
            && KINDS.contains(&&*word.text)
            && names.variables.iter().all(|(variable, ..)| *variable != word.text)
        {
            self.faults
                .error(word.span, "the kind of a declaration is text")
                .help(format!("write `as \"{}\"`", word.text));
            return None;
        }
        Some(())
    }
}
