//! `collect` attributes.
//!
//! A statement that adds to a collection is compiled as a check, and a *site* is such a check at one
//! node. Say that each use of a name adds itself to the `uses` of its declaration:
//!
//! ```text
//! let a; let b;   a;  b;  a;
//! site:           0   1   2
//! ```
//!
//! Nothing at a declaration says who adds to it. So the first read of any `uses` runs every site, in
//! source order. This is the *survey*. If no site can need a `uses` itself, it fills them all:
//!
//! ```text
//! a.uses = [item of 0, item of 2]      b.uses = [item of 1]
//! ```
//!
//! Otherwise that could make a cycle where there is none, as when the item of site 1 reads `a.uses`.
//! Then the survey computes no item, and notes only who adds to whom:
//!
//! ```text
//! a: sites 0 and 2                     b: site 1
//! ```
//!
//! A read of `a.uses` now runs sites 0 and 2 again, and *gathers* their items.

use std::cell::{RefCell, RefMut};

use foldhash::HashMap;

use super::sites::sites;
use super::survey::{Mode, Progress};
use super::{Engine, Evaluator, Key};
use crate::tree::forest::Forest;
use crate::tree::record::Nodes;

/// The items of one declaration, until their instances are made.
pub struct Collector<T> {
    /// Filled by the one run, by the node's family and rank.
    filled: RefCell<Vec<Vec<Option<T>>>>,
    /// The instances that are running their contributors, innermost last.
    gathering: RefCell<Vec<T>>,
    /// For nodes that forward: the node that has their collection.
    receivers: RefCell<HashMap<u32, u32>>,
}

impl<T> Default for Collector<T> {
    fn default() -> Self {
        Collector {
            filled: RefCell::default(),
            gathering: RefCell::default(),
            receivers: RefCell::default(),
        }
    }
}

/// Takes one item for one instance.
pub struct Sink<'a, T> {
    /// `None` if the item is computed only for its diagnostics.
    collector: Option<&'a Collector<T>>,
    /// The node's place in `filled`, unless it is the one that is gathering.
    place: Option<[usize; 2]>,
}

/// `Extend`, with a message for a spec's author.
#[diagnostic::on_unimplemented(
    message = "`+=` cannot add `{Item}` to a collection of type `{Self}`",
    label = "this needs `{Self}: Extend<{Item}>`",
    note = "to count or sum, collect the items in a `Vec`, and read its `len()` or `iter().sum()`"
)]
pub trait Collects<Item>: Extend<Item> {}

#[diagnostic::do_not_recommend]
impl<Item, T: Extend<Item>> Collects<Item> for T {}

impl<T> Sink<'_, T> {
    pub fn add<Item>(self, item: Item)
    where
        T: Collects<Item>,
    {
        let Some(Collector { filled, gathering, .. }) = self.collector else { return };
        let add = |items: &mut T| items.extend([item]);
        match self.place {
            Some([family, rank]) => filled.borrow_mut()[family][rank].as_mut().map(add),
            None => gathering.borrow_mut().last_mut().map(add),
        };
    }
}

/// The family and the rank of a node.
fn place(tree: &Forest, node: u32) -> [usize; 2] {
    let schema = tree.records().schema;
    let production = &schema.productions[usize::from(tree.tag(node))];
    [schema.symbols[production.lhs].family, tree.rank(node)]
}

impl<T> Collector<T> {
    fn slot(&self, [family, rank]: [usize; 2]) -> RefMut<'_, Option<T>> {
        fn grow_to<U: Default>(all: &mut Vec<U>, index: usize) -> &mut U {
            all.resize_with(all.len().max(index + 1), U::default);
            &mut all[index]
        }
        RefMut::map(self.filled.borrow_mut(), |filled| grow_to(grow_to(filled, family), rank))
    }

    /// The value of an instance of collection `id`, from the value that it starts as.
    pub fn collect(&self, evaluator: &dyn Evaluator, id: usize, key: Key, start: T) -> Option<T> {
        let engine = evaluator.engine();
        if engine.plan.is_tracked {
            return match engine.sites_for(evaluator, id, key)? {
                None => Some(self.take_filled(evaluator, key.node, start)),
                Some(sites) => self.gather(evaluator, id, key.node, sites, start),
            };
        }
        let survey = &engine.surveys[id];
        let collection = &engine.plan.collections[id];
        match survey.progress.get() {
            Progress::Idle => {
                self.filled.take();
                let done = engine.survey(evaluator, id);
                if done.is_none() && engine.is_tolerant {
                    survey.progress.set(Progress::Failed);
                }
                done?;
            }
            Progress::Failed => return None,
            Progress::Running if collection.fixed_point.is_none() => {
                return engine.survey_cycle(key);
            }
            _ => {}
        }
        let mut sites = vec![];
        if collection.is_cyclic || engine.keep {
            let mut targets = survey.targets.borrow_mut();
            let target = targets.entry(key.node).or_default();
            target.instance =
                collection.fixed_point.and_then(|group| engine.solvers[group].current());
            sites.extend(target.sites.iter().map(|&site| survey.sites.borrow()[site as usize]));
        }
        for &(check, node) in &sites {
            engine.note([key.attribute, key.node], [check as u32, node]);
        }
        match collection.is_cyclic {
            true => self.gather(evaluator, id, key.node, sites, start),
            false => Some(self.take_filled(evaluator, key.node, start)),
        }
    }

    fn take_filled(&self, evaluator: &dyn Evaluator, node: u32, start: T) -> T {
        self.slot(place(evaluator.forest(), node)).take().unwrap_or(start)
    }

    fn gather(
        &self,
        evaluator: &dyn Evaluator,
        id: usize,
        node: u32,
        sites: Vec<(usize, u32)>,
        start: T,
    ) -> Option<T> {
        let engine = evaluator.engine();
        self.gathering.borrow_mut().push(start);
        let mode = Mode::Gathering(id, node);
        let done = sites.into_iter().try_for_each(|site| engine.run_check(evaluator, site, mode));
        done.and(self.gathering.borrow_mut().pop())
    }

    /// The node that gets an item for `node`: the last to which `forward` leads. No child is made
    /// for that unless the check runs for one of `collections`.
    pub fn receiver(
        &self,
        engine: &Engine,
        collections: &[usize],
        mut node: u32,
        forward: impl Fn(u32) -> Option<Option<u32>>,
    ) -> Option<u32> {
        match engine.mode.get() {
            Mode::Surveying(id, _) | Mode::Gathering(id, _) if collections.contains(&id) => {}
            _ => return Some(node),
        }
        let mut passed = vec![];
        while let Some(child) = forward(node)? {
            passed.push(node);
            node = self.receivers.borrow().get(&node).copied().unwrap_or(child);
        }
        // An edit may replace any child on the way.
        if !engine.plan.is_tracked {
            self.receivers.borrow_mut().extend(passed.into_iter().map(|above| (above, node)));
        }
        Some(node)
    }

    /// Where the running check puts an item for `node`. The inner `None` says that the item is not
    /// to be computed.
    pub fn sink(
        &self,
        (engine, tree): (&Engine, &Forest),
        id: usize,
        node: u32,
        start: impl FnOnce() -> Option<T>,
    ) -> Option<Option<Sink<'_, T>>> {
        let collection = &engine.plan.collections[id];
        let collector = Some(self);
        Some(match engine.mode.get() {
            Mode::Reporting => Some(Sink { collector: None, place: None }),
            Mode::Surveying(wanted, site) if wanted == id => {
                if engine.plan.is_tracked {
                    if !engine.note_addition(id, node, site) {
                        return Some(Some(Sink { collector: None, place: None }));
                    }
                } else if collection.is_cyclic || engine.keep {
                    engine.note_site(id, node, site);
                }
                if collection.is_cyclic {
                    return Some(None);
                }
                let place = place(tree, node);
                if self.slot(place).is_none() {
                    *self.slot(place) = Some(start()?);
                }
                Some(Sink { collector, place: Some(place) })
            }
            mode => {
                if engine.plan.is_tracked {
                    engine.count_item()?;
                }
                (mode == Mode::Gathering(id, node)).then_some(Sink { collector, place: None })
            }
        })
    }
}

impl Engine {
    fn survey(&self, evaluator: &dyn Evaluator, id: usize) -> Option<()> {
        let survey = &self.surveys[id];
        let collection = &self.plan.collections[id];
        survey.progress.set(Progress::Running);
        let sites = sites(evaluator, collection)?;
        let count = sites.len() as u32;
        survey.sites.replace(sites);
        let mut is_whole = true;
        for index in 0..count {
            let key = Key { attribute: id as u32, node: 0, index };
            match collection.fixed_point {
                Some(group) => self.solvers[group].survey(evaluator, key)?,
                None if self.survey_site(evaluator, key).is_some() => {}
                // The later sites may have failures of their own to report.
                None => {
                    self.carry_on(evaluator)?;
                    is_whole = false;
                }
            }
        }
        is_whole.then(|| survey.progress.set(Progress::Done))
    }

    pub(super) fn survey_site(&self, evaluator: &dyn Evaluator, key: Key) -> Option<()> {
        let id = key.attribute as usize;
        let site = self.surveys[id].sites.borrow()[key.index as usize];
        self.run_check(evaluator, site, Mode::Surveying(id, key.index))
    }

    pub(super) fn run_check(
        &self,
        evaluator: &dyn Evaluator,
        (check, node): (usize, u32),
        mode: Mode,
    ) -> Option<()> {
        let outer = self.mode.replace(mode);
        let done = evaluator.force(check, node);
        self.mode.set(outer);
        done.or_else(|| self.propagate_failure(Key { attribute: check as u32, node, index: 0 }))
    }

    fn note_site(&self, id: usize, node: u32, site: u32) {
        let mut targets = self.surveys[id].targets.borrow_mut();
        let target = targets.entry(node).or_default();
        let Err(place) = target.sites.binary_search(&site) else { return };
        target.sites.insert(place, site);
        if let Some((group, instance)) = self.plan.collections[id].fixed_point.zip(target.instance)
        {
            self.solvers[group].invalidate(instance);
        }
    }
}
