//! The statements of a production: what each defines, and that nothing is defined twice.

use super::names::Names;
use super::productions::{Stated, Stating};
use super::{Aspect, Body, Definition, Leaf, Mention, Resolver, Target};
use crate::fault::Place;
use crate::model::{AttributeId, DeclarationId, EquationId, Flow, Role, Site, Ty};
use crate::notation::syntax::{Code, Name, Statement};

/// A local or a computed child, which all statements of the production can name.
struct Added {
    name: Name,
    layer: usize,
    serial: usize,
    attribute: AttributeId,
    is_child: bool,
}

impl Resolver<'_> {
    pub(super) fn body(&mut self, stated: Stated) -> Body {
        let Stated { production, leaves, statements } = stated;
        let told = self.faults.0.len();
        let has_repeat = statements.iter().any(|stating| stating.is_repeat);
        let restated =
            statements.last().map_or((0, self.grammar.productions[production].place), |last| {
                (last.layer, last.alternative.place)
            });
        let mut body = Body {
            production,
            leaves,
            definitions: vec![],
            copy_all: None,
            shared: vec![],
            incomplete: false,
            restated,
        };
        let mut added = vec![];
        for Stating { layer, alternative, names: occurrences, .. } in &statements {
            body.incomplete |= alternative.incomplete;
            for statement in &alternative.body {
                body.incomplete |=
                    self.add_name(statement, *layer, occurrences, &mut body, &mut added).is_none();
            }
        }
        let leaves = body.leaves.clone();
        for stating in statements {
            let Stating { layer, alternative, names: mut occurrences, choices, .. } = stating;
            let leaf_at = |at| leaves.iter().position(|leaf| leaf.0 == [Site { production, at }]);
            let choices: Vec<_> =
                choices.iter().filter_map(|&(at, choice)| Some((leaf_at(at)?, choice))).collect();
            let visible = |entry: &Added| self.sees(layer, entry.layer);
            let hidden = |entry: &Added| Name { text: "%hidden".into(), span: entry.name.span };
            occurrences.extend(
                added
                    .iter()
                    .filter(|entry| entry.is_child)
                    .map(|entry| if visible(entry) { entry.name.clone() } else { hidden(entry) }),
            );
            let mut variables =
                vec![("root".to_string(), Mention::Root, Ty::Node(self.grammar.start))];
            for local in added.iter().filter(|entry| !entry.is_child && visible(entry)) {
                variables.push((
                    local.name.text.clone(),
                    Mention::Local(local.attribute),
                    self.grammar.attributes[local.attribute].ty.clone(),
                ));
            }
            let names = Names {
                layer,
                leaves: &leaves,
                occurrences: &occurrences,
                choices: &choices,
                variables,
                scope: vec![],
                builds: false,
            };
            let first = self.grammar.equations.next_id();
            for statement in &alternative.body {
                body.incomplete |=
                    self.statement(statement, names.clone(), &added, &mut body).is_none();
            }
            self.warn_of_stale_reads(&body, first);
            // rustc would miss a local that could not be read.
            if alternative.incomplete {
                for equation in self.grammar.equations.iter_mut().skip(first.index()) {
                    equation.code = Default::default();
                }
            }
        }
        self.warn_of_lost_changes(&body);
        if has_repeat {
            self.faults.drop_repeats(told);
        }
        body
    }

    fn add_name(
        &mut self,
        statement: &Statement,
        layer: usize,
        occurrences: &[Name],
        body: &mut Body,
        added: &mut Vec<Added>,
    ) -> Option<()> {
        let production = body.production;
        let (name, code) = match statement {
            Statement::Local { typed, code } => (&typed.name, code),
            Statement::Child { name, code, .. } => (name, code),
            _ => return Some(()),
        };
        let earlier =
            added.iter().filter(|entry| self.sees(layer, entry.layer)).map(|entry| &entry.name);
        if let Some(taken) = occurrences.iter().chain(earlier).find(|taken| taken.text == name.text)
        {
            let fault = self.faults.error(
                name.span,
                format!("`{}` already names something in this production", name.text),
            );
            fault.label(taken.span, "here").help("choose another name");
            return None;
        }
        let attribute = match statement {
            Statement::Local { typed, .. } => {
                let known = self.locals.get(&(layer, typed.serial)).copied();
                let id = known.unwrap_or_else(|| self.declare(typed, Flow::Local, layer));
                self.locals.insert((layer, typed.serial), id);
                self.grammar.add_local(production, &name.text, Role::Declared(id), Ty::Declared(id))
            }
            Statement::Child { symbol, .. } => {
                let symbol = self.nonterminal(symbol)?;
                let site =
                    self.add_occurrence(production, symbol, name.text.clone(), name.span.into());
                let local = self.grammar.add_local(
                    production,
                    &name.text,
                    Role::Child(site.at),
                    Ty::Built(symbol),
                );
                self.grammar.productions[production].occurrences[site.at].computed = Some(local);
                body.leaves.push(Leaf(vec![site]));
                local
            }
            _ => return None,
        };
        let is_child = matches!(statement, Statement::Child { .. });
        added.push(Added { name: name.clone(), layer, serial: code.serial, attribute, is_child });
        Some(())
    }

    fn statement(
        &mut self,
        statement: &Statement,
        mut names: Names,
        added: &[Added],
        body: &mut Body,
    ) -> Option<()> {
        let errors = self.faults.errors();
        let (target, code) = match statement {
            Statement::CopyAll(name) => return self.copy_all(name, &names, body),
            Statement::Share(shared) => return self.share(shared, &names, body),
            Statement::Tuple { overrides, parts, code } => {
                return self.tuple(*overrides, parts, code, names, body);
            }
            Statement::Local { code, .. } | Statement::Child { code, .. } => {
                let entry = added
                    .iter()
                    .find(|entry| (entry.layer, entry.serial) == (names.layer, code.serial))?;
                names.builds = entry.is_child;
                (Target::Local(entry.attribute), code)
            }
            Statement::Editor { verb, each, occurrence, code } => {
                if let Some(each) = each {
                    names.scope = self.repeated(&names, each)?;
                }
                // It defines nothing, so its faults hide no equation.
                self.editor_statement(*verb, occurrence, code, names, body);
                return Some(());
            }
            Statement::Check { each, code } => {
                self.not_a_symbol(&names, code)?;
                if let Some(each) = each {
                    names.scope = self.repeated(&names, each)?;
                }
                let production = self.grammar.production_of(body.production, &names.scope);
                (
                    Target::Local(self.grammar.add_local(
                        production,
                        "check",
                        Role::Check,
                        Ty::Unit,
                    )),
                    code,
                )
            }
            Statement::Equation { overrides, occurrence, attribute, parameters, code } => {
                let place = Place::from(occurrence.span).to(attribute.span);
                self.not_a_local(&names, occurrence, place)?;
                let leaf = self.leaf(&names, occurrence)?;
                let id = self.definable(&names, leaf, occurrence, attribute)?;
                self.bind_parameters(id, parameters, place, &mut names)?;
                names.scope = self.scope_of(names.leaves, leaf, id);
                let target = Target::Attribute(leaf, id);
                let shown = format!("{}.{}", occurrence.text, attribute.text);
                if !self.make_room(target, *overrides, (&shown, place), names.layer, body) {
                    return Some(());
                }
                (target, code)
            }
        };
        self.define(target, code, names, body);
        // A refused check may hold the equation that would seem to be missing.
        (self.faults.errors() == errors || !matches!(statement, Statement::Check { .. }))
            .then_some(())
    }

    /// The groups for each of whose elements `for X` runs.
    fn repeated(&mut self, names: &Names, each: &Name) -> Option<Vec<Site>> {
        let groups = names.leaves[self.leaf(names, each)?].groups().to_vec();
        if groups.is_empty() {
            let message = format!(
                "`{}` is not in a list or an option, so `for` has nothing to repeat",
                each.text
            );
            self.faults.error(each.span, message);
        }
        Some(groups)
    }

    pub(super) fn define(
        &mut self,
        target: Target,
        code: &Code,
        names: Names,
        body: &mut Body,
    ) -> EquationId {
        let result = match target {
            Target::Attribute(_, id) => Ty::Declared(id),
            Target::Local(local) => self.grammar.attributes[local].ty.clone(),
        };
        let (new, mentions) = self.rewrite(code, &names, result);
        let equation = *self.equations.entry((names.layer, code.serial)).or_insert(new);
        if equation != new {
            self.grammar.equations.pop();
        }
        let in_child = if names.builds { &mentions[..] } else { &[] };
        for mention in in_child {
            let Mention::Of(leaf, Aspect::Copy) = *mention else { continue };
            let Site { production, at } = names.leaves[leaf].site();
            self.grammar.productions[production].occurrences[at].is_original = true;
            if leaf == 0 {
                let fault = self.faults.error(
                    Place::of(&code.tokens),
                    "a computed child cannot hold a copy of the node that computes it",
                );
                fault.note("the copy would compute the same child again, without end");
            }
        }
        body.definitions.push(Definition { target, scope: names.scope, equation, mentions });
        equation
    }

    /// In `B -> { L }`, the braces were meant as tokens.
    fn not_a_symbol(&mut self, names: &Names, check: &Code) -> Option<()> {
        let Some(name) = super::reads::bare(&check.expr) else { return Some(()) };
        let is_value = names.has_occurrence(&name.text)
            || names.variables.iter().any(|(variable, ..)| *variable == name.text);
        if is_value || self.subscripted(&name.text, names.layer).is_none() {
            return Some(());
        }
        self.faults
            .error(
                name.span,
                format!("`{}` is a symbol, but these braces hold equations", name.text),
            )
            .help("write `\"{\"` and `\"}\"` for the tokens");
        None
    }

    fn copy_all(&mut self, name: &Name, names: &Names, body: &mut Body) -> Option<()> {
        let leaf = self.leaf(names, name)?;
        let plain = names.leaves[leaf].groups().is_empty()
            && self.grammar.symbol_at(names.leaves[leaf].site()).is_nonterminal();
        if leaf == 0 || !plain {
            self.faults.error(
                name.span,
                "`..` needs a nonterminal of the right side that is in no list or option",
            );
            return None;
        }
        if let Some((_, first)) =
            body.copy_all.replace((leaf, name.span.into())).filter(|(other, _)| *other != leaf)
        {
            self.faults
                .error(name.span, "only one occurrence can stand in for the left side")
                .label(first, "this one already does");
        }
        Some(())
    }

    fn share(&mut self, shared: &[Name], names: &Names, body: &mut Body) -> Option<()> {
        for name in shared {
            let leaf = self.leaf(names, name)?;
            let Site { production, at } = names.leaves[leaf].site();
            self.grammar.productions[production].occurrences[at].shared = true;
            body.shared.push((leaf, name.span.into()));
        }
        Some(())
    }

    /// The attribute, if this production is the one to define it.
    pub(super) fn definable(
        &mut self,
        names: &Names,
        leaf: usize,
        occurrence: &Name,
        attribute: &Name,
    ) -> Option<DeclarationId> {
        let place = Place::from(occurrence.span).to(attribute.span);
        let shown = format!("{}.{}", occurrence.text, attribute.text);
        let Aspect::Attribute(id) = self.aspect(names, leaf, attribute, occurrence.span)? else {
            let fault =
                self.faults.error(place, format!("`{shown}` is built in, and cannot be defined"));
            fault.help(format!(
                "to have your own, declare it: `syn {}: Type on ...;`",
                attribute.text
            ));
            return None;
        };
        let declaration = &self.grammar.declarations[id];
        let symbol = &self.grammar.symbol_at(names.leaves[leaf].site()).name;
        let namesake =
            leaf == 0 && names.occurrences[1..].iter().any(|name| name.text == occurrence.text);
        let (problem, help) = match (declaration.flow, leaf) {
            (Flow::Synthesized, 1..) => (
                "is synthesized, so it cannot be defined on the right side",
                format!(
                    "the productions of `{symbol}` define it; to pass a value down, declare it with `inh`"
                ),
            ),
            (Flow::Inherited | Flow::Context, 0) if namesake => (
                "is the left side's, which is inherited",
                format!(
                    "for the `{symbol}` on the right, write `{symbol}1` in the production and here"
                ),
            ),
            (Flow::Inherited | Flow::Context, 0) => (
                "is inherited, so it cannot be defined on the left side",
                format!(
                    "the productions that have `{symbol}` on the right define it; to pass a value up, declare it with `syn`"
                ),
            ),
            (Flow::Collected, _) => (
                "is collected, so it has no equation",
                format!("add to it in a check: `{}->{} += item;`", occurrence.text, attribute.text),
            ),
            (Flow::Local, _) => {
                ("is a token's attribute", "it is computed by the token's declaration".into())
            }
            _ => return Some(id),
        };
        self.faults
            .error(place, format!("`{shown}` {problem}"))
            .label(declaration.span, format!("`{}` is declared here", attribute.text))
            .help(help);
        None
    }

    fn bind_parameters(
        &mut self,
        id: DeclarationId,
        given: &[Name],
        place: Place,
        names: &mut Names,
    ) -> Option<()> {
        self.check_arity(id, given.len(), place)?;
        for (index, (name, &parameter)) in
            given.iter().zip(&self.grammar.declarations[id].parameters).enumerate()
        {
            names.variables.push((
                name.text.clone(),
                Mention::Argument(index),
                Ty::Declared(parameter),
            ));
        }
        Some(())
    }

    pub(super) fn check_arity(
        &mut self,
        id: DeclarationId,
        given: usize,
        place: Place,
    ) -> Option<()> {
        let declaration = &self.grammar.declarations[id];
        let wanted: Vec<&str> =
            declaration.parameters.iter().map(|&p| &*self.grammar.declarations[p].name).collect();
        if wanted.len() != given {
            let message = match wanted.len() {
                0 => format!("`{}` has no parameters", declaration.name),
                _ => format!(
                    "`{0}` is written with its arguments: `{0}({1})`",
                    declaration.name,
                    wanted.join(", ")
                ),
            };
            self.faults.error(place, message).label(declaration.span, "declared here");
            return None;
        }
        Some(())
    }

    /// Whether an equation for `target` may be added. An `override` removes the one before it.
    pub(super) fn make_room(
        &mut self,
        target: Target,
        overrides: bool,
        (shown, place): (&str, Place),
        layer: usize,
        body: &mut Body,
    ) -> bool {
        let Some(index) =
            body.definitions.iter().position(|definition| definition.target == target)
        else {
            if overrides && self.grammar.productions[body.production].layer == layer {
                self.faults
                    .error(place, format!("no base has an equation for `{shown}` here to override"))
                    .help("remove `override`");
            }
            return true;
        };
        let earlier = &self.grammar.equations[body.definitions[index].equation];
        let from_base = earlier.layer != layer && self.sees(layer, earlier.layer);
        // Two bases may disagree if a module that builds on both decides between them.
        let settled = |later: usize| {
            later != layer
                && self.sees(later, layer)
                && self.sees(later, earlier.layer)
                && self.overrides(later, shown)
        };
        if (overrides && from_base)
            || (earlier.layer != layer && !from_base && (0..self.parts.len()).any(settled))
        {
            body.definitions.remove(index);
            return true;
        }
        let message = format!(
            "`{shown}` is defined twice in `{}`{}",
            self.grammar.show_production(body.production),
            self.grammar.between(earlier.layer, layer)
        );
        let help = match earlier.layer == layer {
            true => {
                "keep one equation; to choose between values, put the `if` on its right side".into()
            }
            false if from_base => {
                format!("to replace the base's equation, write `override {shown} = ...;`")
            }
            false => format!(
                "decide between them: state the production here, with `override {shown} = ...;`"
            ),
        };
        let fault = self.faults.error(self.grammar.blame(layer, place), message);
        fault
            .label(
                earlier.place,
                format!(
                    "the first equation is here{}",
                    self.grammar.in_layer(earlier.layer, self.grammar.own_layer())
                ),
            )
            .help(help);
        false
    }

    fn overrides(&self, layer: usize, shown: &str) -> bool {
        let alternatives = self.parts[layer].rules.alternatives.iter();
        let statements = alternatives.flat_map(|alternative| &alternative.body);
        let mut targets = statements.filter(|s| s.overrides()).flat_map(Statement::targets);
        targets.any(|(occurrence, attribute)| {
            format!("{}.{}", occurrence.text, attribute.text) == shown
        })
    }
}
