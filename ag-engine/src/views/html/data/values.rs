//! The values and checks that a page holds, and the steps through them.

use std::collections::HashMap;
use std::fmt::{self, Write};

use super::json::{OrNull, count, end_row, flag, list, table};
use super::nodes::Nodes;
use super::texts::Texts;
use crate::View;
use crate::provenance::{Attempt, Provenance, Step};
use crate::schema::Role;
use crate::views::links::{Arguments, Target, target, with_targets};

const MAX_VALUES: usize = 200_000;
/// Of one attribute of one node.
const MAX_CALLS: usize = 1_000;
/// The values in the rounds of all fixed points.
const MAX_ATTEMPTS: usize = 200_000;

pub(super) struct Values<'n, 'a, 'src> {
    pub provenance: Provenance<'a, 'src>,
    nodes: &'n Nodes<'a, 'src>,
    /// The indexes of the instances that the page has, in their order.
    kept: Vec<usize>,
    /// For each instance, its place among those.
    pub numbers: Vec<Option<usize>>,
}

/// What an instance prints, by the numbers of texts.
#[derive(Clone, Default)]
struct Printed {
    text: Option<usize>,
    /// The arguments and the result of each.
    calls: Vec<[usize; 2]>,
    lost_calls: usize,
    /// What the references in it refer to.
    targets: Vec<Target>,
}

impl<'n, 'a, 'src> Values<'n, 'a, 'src> {
    pub fn new(view: &View<'a, 'src>, nodes: &'n Nodes<'a, 'src>) -> Self {
        let provenance = Provenance::with_checks(view);
        let instances = &provenance.instances;
        let is_on_page = |&index: &usize| nodes.numbers.contains_key(&instances[index].node);
        // The last in the order are nearest the results.
        let latest = (0..instances.len()).rev().filter(is_on_page);
        let mut kept = Vec::from_iter(latest.take(MAX_VALUES));
        kept.reverse();
        let mut numbers = vec![None; instances.len()];
        for (number, &index) in kept.iter().enumerate() {
            numbers[index] = Some(number);
        }
        Values { provenance, nodes, kept, numbers }
    }

    /// How many values are left out, not counting checks.
    pub fn lost(&self) -> usize {
        let is_lost = |&index: &usize| self.numbers[index].is_none() && !self.is_check(index);
        (0..self.numbers.len()).filter(is_lost).count()
    }

    fn is_check(&self, index: usize) -> bool {
        self.provenance.attribute(index).role == Role::Check
    }

    pub fn write(&self, texts: &mut Texts, out: &mut dyn Write) -> fmt::Result {
        let instances = &self.provenance.instances;
        let nodes = &self.nodes.numbers;
        let mut lost_readers = vec![0; instances.len()];
        for (instance, _) in instances.iter().zip(&self.numbers).filter(|(_, own)| own.is_none()) {
            instance.reads.iter().for_each(|&read| lost_readers[read] += 1);
        }
        let referable = nodes.iter().filter_map(|(&node, &number)| Some((target(node)?, number)));
        let referable = HashMap::<_, _>::from_iter(referable);

        let rows = self.kept.iter().zip(self.print_all(texts));
        table(out, "values", rows, |out, (&index, printed)| {
            let instance = &instances[index];
            let node = nodes[&instance.node];
            let attribute = instance.attribute;
            let text = OrNull(printed.text);
            let equation = texts.add(&instance.equation);
            let generated = texts.add(&instance.generated);
            let owner = OrNull(instance.owner.and_then(|owner| nodes.get(&owner)));
            let reads =
                Vec::from_iter(instance.reads.iter().filter_map(|&read| self.numbers[read]));
            write!(out, "[{node},{attribute},{text},{equation},{generated},{owner},{reads:?}")?;

            let referred = printed.targets.iter().filter_map(|target| referable.get(target));
            let child = instance.child.and_then(|child| nodes.get(&child));
            let extras = [
                ("calls", list(&printed.calls)),
                ("targets", list(&Vec::from_iter(referred.chain(child)))),
                ("isPassedOn", flag(instance.is_passed_on)),
                ("lostCalls", count(printed.lost_calls)),
                ("lostReads", count(instance.reads.len() - reads.len())),
                ("lostReaders", count(lost_readers[index])),
            ];
            end_row(out, &extras)
        })
    }

    /// From the root down, so that a large tree cuts the texts of its lowest nodes.
    fn print_all(&self, texts: &mut Texts) -> Vec<Printed> {
        let instances = &self.provenance.instances;
        let mut order = Vec::from_iter(self.kept.iter().copied().enumerate());
        order.sort_by_cached_key(|&(_, index)| self.nodes.numbers[&instances[index].node]);
        let mut all = vec![Printed::default(); order.len()];
        // A table that is copied to a thousand nodes is printed once.
        let mut by_source = HashMap::new();
        for (number, index) in order {
            let first = *by_source.entry(instances[index].source).or_insert(number);
            all[number] = match all[first].text {
                Some(text) if self.starts_alike(index, text, texts) => all[first].clone(),
                _ => self.print(index, texts),
            };
        }
        all
    }

    /// A copy has no value if the evaluation failed before it.
    fn starts_alike(&self, index: usize, text: usize, texts: &Texts) -> bool {
        let mut is_alike = false;
        self.provenance.value(index, &mut |value| is_alike = texts.starts_alike(text, value));
        is_alike
    }

    fn print(&self, index: usize, texts: &mut Texts) -> Printed {
        let mut printed = Printed::default();
        let ((), targets) = with_targets(|| {
            self.provenance.calls(index, &mut |arguments, value| match arguments {
                [] => printed.text = Some(texts.add(value)),
                _ if printed.calls.len() == MAX_CALLS => printed.lost_calls += 1,
                _ => printed.calls.push([texts.add(&Arguments(arguments)), texts.add(value)]),
            });
        });
        Printed { targets, ..printed }
    }

    /// A step is the number of a value, or else a fixed point: an array of attempts.
    pub fn write_steps(&self, view: &View, texts: &mut Texts, out: &mut dyn Write) -> fmt::Result {
        let mut steps = self.provenance.steps(view, MAX_ATTEMPTS);
        steps.retain(|step| !matches!(*step, Step::Value(index) if self.numbers[index].is_none()));
        table(out, "steps", steps, |out, step| match step {
            Step::Value(index) => write!(out, "{}", OrNull(self.numbers[index])),
            Step::FixedPoint(attempts) => {
                let rows = attempts.iter().filter_map(|attempt| self.attempt(attempt, texts));
                write!(out, "{:?}", Vec::from_iter(rows))
            }
        })
    }

    /// Its value, its round, and the texts of its arguments and its result.
    fn attempt(&self, attempt: &Attempt, texts: &mut Texts) -> Option<[usize; 4]> {
        let number = self.numbers[attempt.instance]?;
        let mut row = None;
        self.provenance.attempt(attempt, &mut |arguments, value| {
            row = Some([number, attempt.round, texts.add(&Arguments(arguments)), texts.add(value)]);
        });
        row
    }
}
