//! Reads attributes and variables, and starts the rules that they wait for.

use super::state::Machine;
use crate::Child;
use crate::definition::{AttributeKind, Slot, VariableId};
use crate::interpret::failure::{Failure, Outcome};
use crate::interpret::instances::{Instance, Progress};
use crate::interpret::value::{Number, Text, Value};

impl<'a> Machine<'a> {
    pub(super) fn read_attribute(&mut self, slot: Slot) -> Outcome<()> {
        let reader = self.current();
        let attribute = &self.instances.definition[slot.attribute];
        let owner = match (attribute.kind, self.instances.occurrence(reader.node, slot.at)) {
            (AttributeKind::Number, _) => return self.read_number(slot.at),
            (AttributeKind::Text, _) => return self.read_text(slot.at),
            (_, Child::Node(owner)) => owner,
            (_, Child::Token(_) | Child::Missing(_)) => {
                let name = self.instances.name(reader.node, slot);
                return Err(Failure::new(
                    format!("`{name}` has no value: a terminal keeps no attribute that rules set"),
                    "read its `lexeme` or its `lexval`, or keep the value in a variable",
                ));
            }
        };
        if let Some(value) = self.store.attribute(owner, slot.attribute) {
            self.operands.push(value.clone());
            return Ok(());
        }
        match self.instances.setter(&self.store, owner, slot.attribute) {
            Some(setter) if self.instances.progress(setter) != Progress::Done => {
                self.wait_for(setter)
            }
            _ if attribute.name.to_lowercase().ends_with("list") => {
                self.push_new(Value::list(Vec::new()))
            }
            // Nobody wrote this read, so it is an error only if the copy is read in turn.
            _ if self.instances.copied(reader).is_some() => {
                self.finish();
                Ok(())
            }
            _ => Err(self.instances.unset(&self.store, owner, slot.attribute)),
        }
    }

    /// Reads the latest version that is set, from `version` back.
    pub(super) fn read_local(
        &mut self,
        variable: VariableId,
        mut version: Option<usize>,
    ) -> Outcome<()> {
        let reader = self.current();
        while let Some(index) = version {
            if let Some(value) = self.store.version(reader.node, index) {
                self.operands.push(value.clone());
                return Ok(());
            }
            let unset = self.store.record(reader.node).versions[index];
            let setter = Instance { node: reader.node, rule: unset.rule };
            if setter != reader && self.instances.progress(setter) != Progress::Done {
                return self.wait_for(setter);
            }
            self.budget.spend(1)?;
            version = unset.previous;
        }
        Err(self.instances.unset_variable(variable))
    }

    pub(super) fn read_shared(&mut self, variable: VariableId) -> Outcome<()> {
        let name = &self.instances.definition[variable].name;
        self.refuse_if_early(|| format!("the shared variable `{name}`"))?;
        if self.spoiled.shared.contains(&variable) {
            return Err(Failure::spoiled());
        }
        let value = self.shared[variable.0].clone();
        self.operands.push(value.ok_or_else(|| self.instances.unset_variable(variable))?);
        Ok(())
    }

    /// What changes as the walk goes on may be read only by the rule whose turn it is.
    pub(super) fn refuse_if_early(&self, what: impl FnOnce() -> String) -> Outcome<()> {
        match self.frames.as_slice() {
            [first, .., last] => {
                Err(self.instances.too_early(last.instance, first.instance, &what()))
            }
            _ => Ok(()),
        }
    }

    /// Runs `setter`, and then the present instruction again.
    fn wait_for(&mut self, setter: Instance) -> Outcome<()> {
        if self.instances.progress(setter) == Progress::Failed {
            return Err(Failure::spoiled());
        }
        if self.instances.progress(setter) == Progress::Running {
            let waiting = self.frames.iter().map(|frame| frame.instance);
            let cycle: Vec<Instance> = waiting.skip_while(|instance| *instance != setter).collect();
            return Err(self.instances.circular(&cycle));
        }
        self.start(setter, self.counter - 1);
        Ok(())
    }

    pub(super) fn read_text(&mut self, at: usize) -> Outcome<()> {
        let text = self.input_under(at)?;
        self.operands.push(Text::new(text).into());
        Ok(())
    }

    fn read_number(&mut self, at: usize) -> Outcome<()> {
        let text = self.input_under(at)?;
        let value = match Number::parse(text).transpose()? {
            Some(number) => {
                self.budget.spend(number.words().pow(2) / 32)?;
                number.into()
            }
            None => Text::new(text).into(),
        };
        self.operands.push(value);
        Ok(())
    }

    fn input_under(&mut self, at: usize) -> Outcome<&'a str> {
        let span = match self.instances.occurrence(self.current().node, at) {
            Child::Node(node) => self.instances.tree.span(node),
            Child::Token(span) => span,
            Child::Missing(_) => return Err(Failure::spoiled()),
        };
        self.budget.spend(span.len() / 8)?;
        Ok(self.input.get(span.start..span.end).unwrap_or_default())
    }
}
