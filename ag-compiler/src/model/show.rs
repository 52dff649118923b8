//! The lowered grammar in the user's own terms.

use super::{
    Action, Direction, Flow, Grammar, Origin, ProductionId, Role, Rule, Site, Slot, Source,
};

impl Grammar {
    /// A production as it was written, such as `E -> E1 "+" T`.
    pub fn show_production(&self, id: ProductionId) -> String {
        let production = &self.productions[self.productions[id].written];
        let words: Vec<String> = production.parsed().map(|(_, child)| self.spell(child)).collect();
        let right = if words.is_empty() { self.empty_side.into() } else { words.join(" ") };
        format!("{} -> {right}", production.occurrences[0].name)
    }

    /// An occurrence as a right side spells it, with its label if it has one.
    pub(crate) fn spell(&self, occurrence: &super::Occurrence) -> String {
        let name = &occurrence.name;
        let symbol = &self.symbols[occurrence.symbol];
        let subscripted = name
            .strip_prefix(&symbol.name)
            .is_some_and(|rest| rest.bytes().all(|b| b.is_ascii_digit()));
        if subscripted || symbol.group().is_some() {
            name.clone()
        } else {
            format!("{name}:{}", symbol.name)
        }
    }

    /// A slot as an equation names it. A value that a group passes on goes by its own name.
    pub fn show_slot(&self, production: ProductionId, slot: Slot) -> String {
        self.show_source(production, Source::Slot(slot))
    }

    /// Anything that a rule reads, as an equation names it.
    pub fn show_source(&self, production: ProductionId, source: Source) -> String {
        self.show_within(production, source, self.leaf_names(production))
    }

    /// What the user calls each symbol of a production that is not a group or a separator.
    fn leaf_names(&self, production: ProductionId) -> &[String] {
        match self.group_of(production) {
            Some(group) => self.names_at(group.owner, self.leaf_names(group.owner.production)),
            None => &self.productions[production].leaf_names,
        }
    }

    /// The part of a production's leaf names that belongs to one of its occurrences.
    fn names_at<'a>(&self, site: Site, names: &'a [String]) -> &'a [String] {
        let start = self.leaves_before(site);
        let end = self.leaves_before(Site { at: site.at + 1, ..site });
        names.get(start..end).unwrap_or_default()
    }

    fn leaves_before(&self, Site { production, at: end }: Site) -> usize {
        let first = self.group_of(production).map_or(0, |group| group.first_member());
        let leaves = |at| match self.symbol_at(Site { production, at }) {
            symbol if symbol.group().is_some() => {
                let production = symbol.productions[1];
                let at = self.productions[production].occurrences.len();
                self.leaves_before(Site { production, at })
            }
            _ => 1,
        };
        (first..end).map(leaves).sum()
    }

    /// Equal groups may share their productions, so the names come from where the group is used.
    fn show_within(&self, production: ProductionId, source: Source, names: &[String]) -> String {
        let name = |at: usize| {
            let site = Site { production, at };
            match self.names_at(site, names) {
                [name] if self.symbol_at(site).group().is_none() => name,
                _ => &self.occurrence(site).name,
            }
        };
        let slot = match source {
            Source::Slot(slot) => slot,
            Source::Text(at) => return format!("{}.text", name(at)),
            Source::Span(at) => return format!("{}.span", name(at)),
            Source::Line(at) => return format!("{}.line", name(at)),
            Source::Column(at) => return format!("{}.column", name(at)),
            Source::File(at) => return format!("{}.file", name(at)),
            Source::Node(at) | Source::Copy(at) => return name(at).clone(),
            Source::Root => return "root".into(),
            Source::Argument(_) => return "argument".into(),
            Source::Zero => return "0".into(),
        };
        let attribute = &self.attributes[slot.attribute];
        let symbol = &self.symbols[attribute.symbol];
        match (attribute.role, symbol.group()) {
            (Role::Import(outer), Some(group)) => self.show_source(group.owner.production, outer),
            (Role::Gather(inner), _) => {
                // In the group's own productions, the left side and the earlier elements have no leaves.
                let site = Site { production, at: slot.at };
                let is_own = self.productions[production].lhs() == attribute.symbol;
                let names = if is_own { names } else { self.names_at(site, names) };
                self.show_within(symbol.productions[1], inner, names)
            }
            (Role::Token(_, at), _) => format!("{}.{}", name(at), attribute.name),
            _ if matches!(attribute.direction, Direction::Local(_)) => attribute.name.clone(),
            (_, Some(_)) => format!("({}).{}", name(slot.at), attribute.name),
            _ => format!("{}.{}", name(slot.at), attribute.name),
        }
    }

    /// Like [`Grammar::show_slot`], with an arrow to tell the two ends of a chain apart.
    pub fn show_vertex(&self, production: ProductionId, slot: Slot) -> String {
        format!("{}{}", self.show_slot(production, slot), self.chain_end(slot.attribute))
    }

    /// An attribute with its symbol, such as `E.val`.
    pub fn show_attribute(&self, id: super::AttributeId) -> String {
        let attribute = &self.attributes[id];
        match attribute.direction {
            Direction::Local(production) => {
                format!(
                    "{} in {}",
                    self.show_slot(production, Slot { at: 0, attribute: id }),
                    self.show_production(production)
                )
            }
            _ => format!(
                "{}.{}{}",
                self.symbols[attribute.symbol].name,
                attribute.name,
                self.chain_end(id)
            ),
        }
    }

    fn chain_end(&self, attribute: super::AttributeId) -> &'static str {
        match (self.declaration(attribute).map(|d| d.flow), self.attributes[attribute].direction) {
            (Some(Flow::Chain { .. }), Direction::Inherited) => "↓",
            (Some(Flow::Chain { .. }), _) => "↑",
            _ => "",
        }
    }

    /// A rule as an equation: the user's text, or what they would have written.
    pub fn show_rule(&self, production: ProductionId, rule: &Rule) -> String {
        let target = self.show_slot(production, rule.target);
        let reads = rule.reads.iter().map(|&source| self.show_source(production, source));
        match rule.action {
            Action::Call(id) if rule.origin == Origin::Written => self.equations[id].text.clone(),
            Action::Call(id) => format!("{target} = {}", self.equations[id].text),
            Action::Merge(id) => {
                let default =
                    self.declarations[id].value.map(|value| self.equations[value].text.clone());
                format!(
                    "{target} = merge({})",
                    default.into_iter().chain(reads).collect::<Vec<_>>().join(", ")
                )
            }
            _ => format!("{target} = {}", reads.collect::<Vec<_>>().join(", ")),
        }
    }
}
