//! Carries values into lists and options, and out of them.
//!
//! A group is a hidden nonterminal, here `G`, with a hidden attribute for each value that crosses
//! its brackets. One that goes in is *imported*, and one that comes out is *gathered*.
//!
//! ```text
//! S -> (K V)*   { V.depth = S.depth + 1;  S.total = V.size.iter().sum(); }
//!
//! S -> G        { G.depth = S.depth;  S.total = G.sizes.iter().sum(); }
//! G -> %empty   { G.sizes = []; }
//! G -> G1 K V   { G1.depth = G.depth;  V.depth = G.depth + 1;  G.sizes = G1.sizes ++ [V.size]; }
//! ```

use super::Lowerer;
use crate::model::{
    Action, Attribute, AttributeId, Direction, Flow, Origin, ProductionId, Role, Site, Slot,
    Source, Ty,
};
use crate::resolve::{Aspect, Body, Mention};

impl Lowerer<'_> {
    /// What code that runs once per element of `scope` reads to get at `mention`.
    pub(super) fn route(&mut self, body: &Body, scope: &[Site], mention: Mention) -> Source {
        let (leaf, aspect) = match mention {
            Mention::Root => return Source::Root,
            Mention::Argument(index) => return Source::Argument(index),
            Mention::Local(attribute) => {
                let Attribute { ty, role, .. } = &self.grammar.attributes[attribute];
                // A tuple is computed where its parts are, and any other local outside the groups.
                let groups = if *role == Role::Tuple { &[] } else { scope };
                let ty = ty.clone();
                return self.import(groups, Source::Slot(Slot { at: 0, attribute }), &ty);
            }
            Mention::Of(leaf, aspect) => (&body.leaves[leaf], aspect),
        };
        let site = leaf.site();
        let mut groups = leaf.groups();
        let mut common = leaf.common(scope);
        let symbol = self.grammar.occurrence(site).symbol;
        let end = if site.at == 0 { Direction::Inherited } else { Direction::Synthesized };
        let (mut source, mut ty) = match aspect {
            Aspect::Attribute(id)
                if matches!(self.grammar.declarations[id].flow, Flow::Chain { .. }) =>
            {
                groups = &groups[..common];
                (Source::Slot(self.slot(leaf.0[common], id, end)), Ty::Declared(id))
            }
            Aspect::DefinedEnd(id) => {
                let end = if site.at == 0 { Direction::Synthesized } else { Direction::Inherited };
                groups = &groups[..common];
                (Source::Slot(self.slot(leaf.0[common], id, end)), Ty::Declared(id))
            }
            Aspect::Extent => {
                groups = &groups[..common];
                (Source::Span(leaf.0[common].at), Ty::Span)
            }
            Aspect::Index => {
                groups = self.grammar.counted(groups);
                common = common.min(groups.len());
                let Some(&list) = groups.last() else { return Source::Zero };
                (Source::Slot(Slot { at: 1, attribute: self.count(list) }), Ty::Index)
            }
            Aspect::Attribute(id) => (Source::Slot(self.slot(site, id, end)), Ty::Declared(id)),
            Aspect::Text => (Source::Text(site.at), Ty::Text),
            Aspect::Span => (Source::Span(site.at), Ty::Span),
            Aspect::Line => (Source::Line(site.at), Ty::Index),
            Aspect::Column => (Source::Column(site.at), Ty::Index),
            Aspect::File => (Source::File(site.at), Ty::Text),
            Aspect::Node => (Source::Node(site.at), Ty::Node(symbol)),
            Aspect::Copy => (Source::Copy(site.at), Ty::Built(symbol)),
        };
        for &group in groups[common..].iter().rev() {
            let attribute = self.gather(group, source, ty);
            source = Source::Slot(Slot { at: group.at, attribute });
            ty = self.grammar.attributes[attribute].ty.clone();
        }
        self.import(&scope[common..], source, &ty)
    }

    /// The attribute of a group that has this role, and whether it is new.
    fn hidden_attribute(
        &mut self,
        group: Site,
        direction: Direction,
        role: Role,
        ty: Ty,
    ) -> (AttributeId, bool) {
        let symbol = self.grammar.occurrence(group).symbol;
        let known = self
            .grammar
            .attributes_of(symbol, direction)
            .find(|&id| self.grammar.attributes[id].role == role);
        match known {
            Some(id) => (id, false),
            None => (self.grammar.add_attribute(symbol, "index", direction, role, ty), true),
        }
    }

    fn add_hidden_rule(
        &mut self,
        production: ProductionId,
        target: Slot,
        reads: Vec<Source>,
        action: Action,
    ) {
        self.add_rule(
            production,
            target,
            reads,
            action,
            Origin::Plumbing,
            self.grammar.productions[production].place,
        );
    }

    /// Hands a value down through `groups`, outermost first.
    fn import(&mut self, groups: &[Site], mut source: Source, ty: &Ty) -> Source {
        for &group in groups {
            let (attribute, new) = self.hidden_attribute(
                group,
                Direction::Inherited,
                Role::Import(source),
                ty.clone(),
            );
            let inside = Source::Slot(Slot { at: 0, attribute });
            if new {
                self.add_hidden_rule(
                    group.production,
                    Slot { at: group.at, attribute },
                    vec![source],
                    Action::Copy,
                );
                let symbol = self.grammar.symbol_at(group);
                if symbol.group().is_some_and(|group| group.is_list()) {
                    self.add_hidden_rule(
                        symbol.productions[1],
                        Slot { at: 1, attribute },
                        vec![inside],
                        Action::Copy,
                    );
                }
            }
            source = inside;
        }
        source
    }

    /// The attribute that holds `source` of each element.
    fn gather(&mut self, group: Site, source: Source, ty: Ty) -> AttributeId {
        let is_list = self.grammar.symbol_at(group).group().is_some_and(|group| group.is_list());
        let ty = if is_list { Ty::List(ty.into()) } else { Ty::Option(ty.into()) };
        let (attribute, new) =
            self.hidden_attribute(group, Direction::Synthesized, Role::Gather(source), ty);
        if new {
            let earlier = is_list.then_some(Source::Slot(Slot { at: 1, attribute }));
            self.fold(
                group,
                attribute,
                earlier.into_iter().chain([source]).collect(),
                Action::Append,
            );
        }
        attribute
    }

    fn count(&mut self, list: Site) -> AttributeId {
        let (attribute, new) =
            self.hidden_attribute(list, Direction::Synthesized, Role::Count, Ty::Index);
        if new {
            self.fold(
                list,
                attribute,
                vec![Source::Slot(Slot { at: 1, attribute })],
                Action::Increment,
            );
        }
        attribute
    }

    fn fold(&mut self, group: Site, attribute: AttributeId, reads: Vec<Source>, step: Action) {
        let productions = self.grammar.symbol_at(group).productions.clone();
        self.add_hidden_rule(productions[0], Slot { at: 0, attribute }, vec![], Action::Empty);
        self.add_hidden_rule(productions[1], Slot { at: 0, attribute }, reads, step);
    }
}
