//! Draws the bodies of a mixed spec's productions.

use fastrand::Rng;

use super::spec::*;

/// Fills in every body.
pub fn write(spec: &mut Spec, is_scheduled: bool, rng: &mut Rng) {
    let base = &spec.productions[..spec.base_productions];
    let carriers: Vec<_> = spec.attributes.iter().map(|a| carriers(base, a)).collect();
    let can_fail = rng.bool();
    for id in 0..spec.productions.len() {
        let production = &spec.productions[id];
        let mut writer =
            Writer { spec, production, carriers: &carriers, is_scheduled, can_fail, rng };
        let equations = (0..spec.attributes.len()).flat_map(|a| writer.equations(a)).collect();
        let checks = writer.checks();
        let choice = writer.choice();
        let production = &mut spec.productions[id];
        production.equations = equations;
        production.checks = checks;
        if let Some(computed) = &mut production.computed {
            computed.choice = choice;
        }
    }
}

/// The symbols that these productions give an attribute: its `on` list, and those on the way there.
fn carriers(productions: &[Production], attribute: &Attribute) -> [bool; SYMBOLS] {
    let mut carriers = std::array::from_fn(|symbol| attribute.on.contains(&symbol));
    for _ in 0..SYMBOLS {
        for production in productions {
            let mut children = production.occurrences.iter();
            if children.any(|child| carriers[child.symbol]) {
                carriers[production.symbol()] = true;
            }
        }
    }
    carriers
}

struct Writer<'a> {
    spec: &'a Spec,
    production: &'a Production,
    carriers: &'a [[bool; SYMBOLS]],
    is_scheduled: bool,
    can_fail: bool,
    rng: &'a mut Rng,
}

impl Writer<'_> {
    fn equations(&mut self, attribute: usize) -> Vec<Equation> {
        let mut equations = vec![];
        let declaration = &self.spec.attributes[attribute];
        let is_listed = declaration.on.contains(&self.production.symbol());
        for occurrence in (0..self.production.occurrences.len()).rev() {
            // A production that starts a chain anew says what goes out, unless its left side is
            // known to change the chain.
            let is_due = occurrence == 0
                && declaration.kind.is_chain()
                && !is_listed
                && !equations.is_empty();
            if is_due || self.rng.u8(..100) < self.chance_of_equation(occurrence, attribute) {
                let value = self.right_side(occurrence, attribute);
                equations.push(Equation { occurrence, attribute, value });
            }
        }
        equations
    }

    /// In percent. The rest is left to implied equations.
    fn chance_of_equation(&self, occurrence: usize, attribute: usize) -> u8 {
        let Occurrence { symbol, role, lists } = &self.production.occurrences[occurrence];
        if !self.carriers[attribute][*symbol] || *role == Role::Original {
            return 0;
        }
        let Attribute { kind, is_circular, ref on, .. } = self.spec.attributes[attribute];
        let is_left = *role == Role::Left;
        let is_leaf = self.production.occurrences.len() == 1;
        match kind {
            Kind::Collection => 0,
            Kind::Context if is_left => 0,
            Kind::Context => 30,
            _ if is_left && self.production.copied().is_some() => 20,
            Kind::Lazy | Kind::Function if is_left => 100,
            Kind::Synthesized if is_left && is_circular => 100,
            Kind::Synthesized if is_left => 80,
            _ if is_left && is_leaf && on.contains(symbol) => 100,
            _ if is_left && is_leaf => 50,
            _ if is_left => 20,
            _ if !kind.is_chain() || !self.can_set_chain(occurrence, attribute) => 0,
            _ if lists.is_empty() => 12,
            _ if self.production.symbol_before(occurrence, kind).is_some() => 70,
            _ => 25,
        }
    }

    /// Whether it is plain from the `on` list what an equation for a child's chain means.
    fn can_set_chain(&self, occurrence: usize, attribute: usize) -> bool {
        let chain = &self.spec.attributes[attribute];
        let is_nested = self.production.occurrences[occurrence].lists.len() > 1;
        if is_nested || !self.carriers[attribute][self.production.symbol()] {
            return false;
        }
        let Some(before) = self.production.symbol_before(occurrence, chain.kind) else {
            return true;
        };
        let stages = self.production.stages(chain.kind);
        let is_second = stages.iter().any(|stage| stage.get(1) == Some(&occurrence));
        let is_bypassed = !carriers(&self.spec.productions, chain)[before];
        is_second && (chain.on.contains(&before) || is_bypassed)
    }

    fn right_side(&mut self, occurrence: usize, attribute: usize) -> Expression {
        let Attribute { kind, is_circular, .. } = self.spec.attributes[attribute];
        let is_repeated = !self.production.occurrences[occurrence].lists.is_empty();
        let element = (is_repeated && kind == Kind::Context).then_some(occurrence);

        // Attribute 1 does not read the context, so an original and its copy agree on it.
        let mut earlier =
            if attribute == 1 { vec![] } else { self.reads_below(attribute, element) };
        let mut own = self.reads_of(attribute, element);
        if is_repeated && kind.is_chain() {
            // The value that enters a list belongs to no element.
            earlier.retain(|read| !self.is_of(read, |o| !o.lists.is_empty()));
            own.retain(|read| !self.is_of(read, |o| !o.lists.is_empty()));
        }
        if kind.is_lazy() {
            earlier.retain(|read| !self.is_of(read, |o| o.role == Role::Original));
        }
        if attribute < EARLY {
            earlier.retain(|read| !matches!(read, Read::Attribute { place: Place::Root, .. }));
        }

        // A fixed point reads lazy attributes only in its probe, so some are read in no last round.
        let (lazy, earlier): (Vec<_>, Vec<_>) =
            earlier.into_iter().partition(|read| is_circular && self.is_lazy(read));
        let mut value = self.expression(&earlier, element);
        if is_circular {
            let feedback = self.pick(&own, 3);
            value.probe = feedback.first().copied().zip(self.rng.choice(lazy));
            value.feedback = Some(feedback);
        } else {
            own.retain(|read| self.is_upstream(read, occurrence, kind));
            value.reads.extend(self.pick(&own, 2));
        }
        if kind == Kind::Function {
            value.reads.push(Read::Argument);
        }
        value.is_noisy = kind.is_lazy() || self.rng.u8(..5) == 0;

        // Which provisional values there are is up to the evaluator, so none of them may fail.
        let has_fixed_point = self.spec.attributes.iter().any(|other| other.is_circular);
        let is_provisional = is_circular || (kind.is_lazy() && has_fixed_point);
        value.is_risky = self.can_fail && !is_provisional && self.rng.u8(..6) == 0;
        value
    }

    /// Whether an attribute's own flow leads from the read to the occurrence.
    fn is_upstream(&self, read: &Read, occurrence: usize, kind: Kind) -> bool {
        let Read::Attribute { place: Place::Occurrence(from), .. } = *read else { return false };
        match kind {
            Kind::Context => from == 0,
            Kind::Chain | Kind::ReverseChain => {
                let stages = self.production.stages(kind);
                let stage = |o| stages.iter().position(|stage| stage.contains(&o));
                from == 0 || occurrence == 0 || stage(from) < stage(occurrence)
            }
            _ => from != 0,
        }
    }

    fn is_lazy(&self, read: &Read) -> bool {
        matches!(read, Read::Attribute { attribute, .. }
            if self.spec.attributes[*attribute].kind.is_lazy())
    }

    fn checks(&mut self) -> Vec<Check> {
        let all = self.spec.attributes.len();
        let mut checks = vec![];
        if self.rng.bool() {
            checks.push(self.check(Action::Warn, all, None));
        }
        for (id, occurrence) in self.production.occurrences.iter().enumerate() {
            if occurrence.role == Role::Child && !occurrence.lists.is_empty() && self.rng.bool() {
                checks.push(self.check(Action::WarnForEach(id), all, Some(id)));
            }
        }
        // Without a token of its own, a production's place among the contributors is a tie.
        if self.is_scheduled || self.production.form == Form::Bare {
            return checks;
        }
        for attribute in 0..all {
            if self.spec.attributes[attribute].kind != Kind::Collection {
                continue;
            }
            if self.rng.u8(..3) != 0 {
                let action = Action::Contribute(self.recipient(), attribute);
                checks.push(self.check(action, attribute, None));
            }
            let collections = self.reads_of(attribute, None);
            match self.rng.u8(..20) {
                0 => checks.push(Check {
                    action: Action::Judge,
                    value: self.expression(&collections, None),
                }),
                1..12 => checks.push(Check {
                    action: Action::Warn,
                    value: self.expression(&collections, None),
                }),
                _ => {}
            }
        }
        checks
    }

    fn check(&mut self, action: Action, below: usize, element: Option<usize>) -> Check {
        let reads = self.reads_below(below, element);
        let mut value = self.expression(&reads, element);
        value.reads.extend(self.pick(&reads, 1));
        value.is_risky = self.can_fail && self.rng.u8(..8) == 0;
        Check { action, value }
    }

    fn recipient(&mut self) -> Place {
        let mut places = vec![Place::Root, Place::Occurrence(0)];
        for (id, occurrence) in self.production.occurrences.iter().enumerate() {
            if occurrence.role != Role::Original && occurrence.lists.is_empty() {
                places.push(Place::Occurrence(id));
            }
        }
        places[self.rng.usize(..places.len())]
    }

    /// What picks the computed child's tree: mostly attributes of the originals.
    fn choice(&mut self) -> Expression {
        let mut reads = self.reads_below(EARLY, None);
        reads.retain(|read| self.is_of(read, |o| o.role == Role::Original));
        let mut choice = Expression { reads: self.pick(&reads, 1), ..Expression::default() };
        choice.reads.push(Read::Number);
        choice
    }

    fn expression(&mut self, reads: &[Read], element: Option<usize>) -> Expression {
        let mut reads = self.pick(reads, 2);
        if self.production.form != Form::Bare && self.rng.bool() {
            reads.push(Read::Number);
        }
        // The manual gives a position to the elements of a list, but not to that of an option.
        if let Some(element) = element
            && self.rng.bool()
            && !self.production.items.iter().any(|item| item.has_optional(element))
        {
            reads.push(Read::Index);
        }
        Expression { salt: self.rng.u64(..1000), reads, ..Expression::default() }
    }

    /// At least one of the reads, if there are any.
    fn pick(&mut self, reads: &[Read], most: usize) -> Vec<Read> {
        let count = self.rng.usize(1..=most);
        (0..count).filter_map(|_| self.rng.choice(reads).copied()).collect()
    }

    fn is_of(&self, read: &Read, test: impl Fn(&Occurrence) -> bool) -> bool {
        matches!(read, Read::Attribute { place: Place::Occurrence(id), .. }
            if test(&self.production.occurrences[*id]))
    }

    fn reads_below(&mut self, limit: usize, element: Option<usize>) -> Vec<Read> {
        (0..limit).flat_map(|attribute| self.reads_of(attribute, element)).collect()
    }

    /// Every read of an attribute, in code that is for each `element` if there is one.
    fn reads_of(&mut self, attribute: usize, element: Option<usize>) -> Vec<Read> {
        let kind = self.spec.attributes[attribute].kind;
        let mut places: Vec<Place> = (0..self.production.occurrences.len())
            .filter(|&occurrence| self.can_read(occurrence, attribute, element))
            .map(Place::Occurrence)
            .collect();
        let is_at_root = matches!(kind, Kind::Synthesized | Kind::Collection);
        if !self.is_scheduled && is_at_root && self.rng.u8(..3) == 0 {
            places.push(Place::Root);
        }
        let read = |place| Read::Attribute { place, attribute, is_borrowed: self.rng.bool() };
        places.into_iter().map(read).collect()
    }

    fn can_read(&self, occurrence: usize, attribute: usize, element: Option<usize>) -> bool {
        let Occurrence { symbol, role, lists } = &self.production.occurrences[occurrence];
        let kind = self.spec.attributes[attribute].kind;
        if !self.carriers[attribute][*symbol] {
            return false;
        }
        if *role == Role::Original {
            return attribute < EARLY && kind == Kind::Synthesized;
        }
        let around = element.map_or(&[][..], |id| &self.production.occurrences[id].lists);
        if around.starts_with(lists) {
            return true;
        }
        if kind.is_chain() {
            // The last member of a flat list has the list's output.
            let stages = self.production.stages(kind);
            let is_last = stages.iter().any(|stage| stage.last() == Some(&occurrence));
            return is_last && lists.len() == 1;
        }
        kind != Kind::Function
    }
}
