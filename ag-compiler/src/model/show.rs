//! The lowered grammar in the user's own terms.

use super::{
    Action, Direction, Flow, Grammar, Origin, ProductionId, Role, Rule, Site, Slot, Source,
};

/// A literal token as messages show it.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

impl Grammar {
    /// A production as it was written, such as `E -> E1 "+" T`.
    pub fn show_production(&self, id: ProductionId) -> String {
        let production = &self.productions[self.productions[id].written];
        let words: Vec<String> = production.parsed().map(|(_, child)| self.spell(child)).collect();
        let right = if words.is_empty() { "%empty".into() } else { words.join(" ") };
        format!("{} -> {right}", production.occurrences[0].name)
    }

    /// An occurrence as a right side spells it, with its label if it has one.
    pub(crate) fn spell(&self, occurrence: &super::Occurrence) -> String {
        let (name, symbol) = (&occurrence.name, &self.symbols[occurrence.symbol]);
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
        let name = |at: usize| &self.occurrence(Site { production, at }).name;
        let slot = match source {
            Source::Slot(slot) => slot,
            Source::Text(at) => return format!("{}.text", name(at)),
            Source::Span(at) => return format!("{}.span", name(at)),
            Source::Node(at) | Source::Copy(at) => return name(at).clone(),
            Source::Root => return "root".into(),
            Source::Argument(_) => return "argument".into(),
            Source::Zero => return "0".into(),
        };
        let attribute = &self.attributes[slot.attribute];
        let symbol = &self.symbols[attribute.symbol];
        match (attribute.role, symbol.group()) {
            (Role::Import(outer), Some(group)) => self.show_source(group.owner.production, outer),
            (Role::Gather(inner), _) => self.show_source(symbol.productions[1], inner),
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

impl Origin {
    /// What supplies a generated rule; `None` if the user wrote it or never sees it.
    pub fn generator(self) -> Option<&'static str> {
        match self {
            Origin::StandIn => Some("copy"),
            Origin::Context => Some("context"),
            Origin::Chain => Some("chain"),
            Origin::Merge => Some("merge"),
            Origin::Default => Some("default"),
            Origin::Written | Origin::Token | Origin::Plumbing => None,
        }
    }
}
