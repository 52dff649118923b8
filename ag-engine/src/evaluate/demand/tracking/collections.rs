//! Collections.
//!
//! The first survey fills them all, as in any evaluation. Each site is a vertex, and each instance has
//! an *inbox* of the sites that have added to it. A site that runs again queues the instances to which
//! it added before and those to which it adds now. Each of those then gathers its items anew.
//!
//! A computed child that may hold a site is a site too, so that the collection fails if it does.

use foldhash::HashMap;

use super::graph::{FAILED, Graph, Kind, NONE};
use super::{Engine, Evaluator, Key};
use crate::evaluate::demand::sites::{Site, sites, source_order};
use crate::evaluate::demand::survey::{Mode, Progress};
use crate::tree::record::Nodes;

#[derive(Default)]
pub struct Collections {
    /// By collection, once it has been surveyed.
    surveys: HashMap<usize, Survey>,
    /// By collection and node.
    inboxes: HashMap<(u32, u32), Inbox>,
}

struct Survey {
    /// Each instance of the collection reads it.
    vertex: u32,
    /// How many of its sites have failed.
    failures: usize,
    /// Whether the instances were told that any has.
    has_failed: bool,
}

#[derive(Default)]
struct Inbox {
    /// Some may add nothing any more.
    sites: Vec<u32>,
    instance: Option<u32>,
}

impl Graph {
    /// The vertex that decides whether the diagnostics of a site count.
    pub(super) fn survey_of(&self, site: u32, attributes: usize) -> u32 {
        let (collection, _) = split(self.vertices[site as usize].key, attributes);
        self.collections.surveys[&collection].vertex
    }

    /// Queues the instances of each collection that has begun or ceased to fail.
    pub(super) fn announce_failures(&mut self) {
        let surveys = self.collections.surveys.values_mut();
        let changed = surveys.filter(|survey| survey.has_failed != (survey.failures > 0));
        let announce = |survey: &mut Survey| {
            survey.has_failed = !survey.has_failed;
            survey.vertex
        };
        for vertex in Vec::from_iter(changed.map(announce)) {
            self.enqueue_readers(vertex, NONE);
        }
    }

    fn survey(&mut self, collection: usize) -> &mut Survey {
        self.collections.surveys.get_mut(&collection).expect("a site runs only in a survey")
    }

    fn set_failed(&mut self, site: u32, collection: usize, has_failed: bool) {
        let had_failed = self.at(site).is(FAILED);
        self.at(site).set(FAILED, has_failed);
        let survey = self.survey(collection);
        survey.failures = survey.failures + usize::from(has_failed) - usize::from(had_failed);
    }
}

/// The collection and the check of a site. They are one number, past those of the attributes.
fn split(key: Key, attributes: usize) -> (usize, usize) {
    (key.attribute as usize / attributes - 1, key.attribute as usize % attributes)
}

impl Engine {
    /// The sites that an instance must run to gather its items, in source order. The inner `None`
    /// says that the first survey has gathered them.
    pub(in crate::evaluate::demand) fn sites_for(
        &self,
        evaluator: &dyn Evaluator,
        collection: usize,
        key: Key,
    ) -> Option<Option<Vec<Site>>> {
        if self.surveys[collection].progress.replace(Progress::Done) == Progress::Idle {
            self.first_survey(evaluator, collection);
        }
        let graph = &mut *self.graph.borrow_mut();
        let Survey { vertex, has_failed, .. } = *graph.survey(collection);
        graph.reads.push(vertex);
        if has_failed {
            return None;
        }
        let tree = evaluator.forest();
        let inbox = graph.collections.inboxes.entry((collection as u32, key.node)).or_default();
        inbox.instance = graph.current;
        let attributes = tree.records().schema.attributes.len();
        let site = |&vertex: &u32| {
            let key = graph.vertices[vertex as usize].key;
            (split(key, attributes).1, key.node)
        };
        if graph.edits > 0 {
            inbox.sites.retain(|own| !tree.is_removed(site(own).1));
            inbox.sites.sort_by(|a, b| source_order(tree, site(a), site(b)));
            inbox.sites.dedup();
        }
        graph.reads.extend(&inbox.sites);
        for (check, node) in inbox.sites.iter().map(site) {
            self.note([key.attribute, key.node], [check as u32, node]);
        }
        Some((graph.edits > 0).then(|| inbox.sites.iter().map(site).collect()))
    }

    fn first_survey(&self, evaluator: &dyn Evaluator, collection: usize) {
        let mut graph = self.graph.borrow_mut();
        let vertex = graph.add_anonymous(Kind::Source);
        let survey = Survey { vertex, failures: 0, has_failed: false };
        graph.collections.surveys.insert(collection, survey);
        let reads = graph.reads.len();
        drop(graph);
        let all = sites(evaluator, &self.plan.collections[collection]);
        let done = all.and_then(|all| {
            all.into_iter().try_for_each(|site| self.run_site(evaluator, collection, site))
        });
        let mut graph = self.graph.borrow_mut();
        // The sites have read the computed children, and the instance that asked need not.
        graph.reads.truncate(reads);
        let survey = graph.survey(collection);
        survey.has_failed = survey.failures > 0 || done.is_none();
    }

    /// Runs the sites of a new node, for the collections that have been surveyed.
    pub(super) fn survey_node(&self, evaluator: &dyn Evaluator, node: u32) -> Option<()> {
        let production = &evaluator.records().schema.productions[usize::from(evaluator.tag(node))];
        for (id, collection) in self.plan.collections.iter().enumerate() {
            let is_surveyed = self.surveys[id].progress.get() == Progress::Done;
            let is_site =
                |own: &&usize| collection.checks.contains(own) || collection.children.contains(own);
            let mut checks = production.locals.iter().filter(is_site);
            if is_surveyed {
                checks.try_for_each(|&check| self.run_site(evaluator, id, (check, node)))?;
            }
        }
        Some(())
    }

    /// Runs a site that was queued, unless its node is gone.
    pub(super) fn renew_site(&self, evaluator: &dyn Evaluator, site: u32) -> Option<()> {
        let mut graph = self.graph.borrow_mut();
        let key = graph.at(site).key;
        let (collection, check) = split(key, evaluator.records().schema.attributes.len());
        graph.enqueue_readers(site, NONE);
        graph.set_failed(site, collection, false);
        graph.forget(site);
        drop(graph);
        match evaluator.forest().is_removed(key.node) {
            true => Some(()),
            false => self.run_site(evaluator, collection, (check, key.node)),
        }
    }

    /// `None` if the evaluation cannot go on.
    fn run_site(&self, evaluator: &dyn Evaluator, collection: usize, site: Site) -> Option<()> {
        let (check, node) = site;
        let attributes = evaluator.records().schema.attributes.len();
        let attribute = ((collection + 1) * attributes + check) as u32;
        let key = Key { attribute, node, index: evaluator.rank(node) as u32 };
        let vertex = self.graph.borrow_mut().vertex(Kind::Site, key);
        let run = || self.run_check(evaluator, site, Mode::Surveying(collection, vertex));
        let done = self.track_vertex(vertex, node, None, run);
        self.graph.borrow_mut().set_failed(vertex, collection, done.is_none());
        done.or_else(|| self.carry_on(evaluator))
    }

    /// Notes that a site adds to the instance at a node. Tells whether the item is to be kept now.
    pub(in crate::evaluate::demand) fn note_addition(
        &self,
        collection: usize,
        node: u32,
        site: u32,
    ) -> bool {
        let graph = &mut *self.graph.borrow_mut();
        let inbox = graph.collections.inboxes.entry((collection as u32, node)).or_default();
        if inbox.sites.last() != Some(&site) {
            inbox.sites.push(site);
        }
        if let Some(instance) = inbox.instance {
            graph.enqueue(instance);
        }
        graph.edits == 0
    }

    /// Counts an item that a gathering check passes, since one with many may run for each of them.
    pub(in crate::evaluate::demand) fn count_item(&self) -> Option<()> {
        let mut graph = self.graph.borrow_mut();
        graph.work += 1;
        graph.is_lost |= graph.is_updating && graph.is_overworked();
        (!graph.is_lost || !graph.is_updating).then_some(())
    }
}
