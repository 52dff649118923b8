//! Builds the graphs that were asked for, and hands them to a printer.

use std::io::{self, Write};

use attrgram_compiler::analysis::Schedule;
use attrgram_compiler::model::{Grammar, ProductionId};
use attrgram_engine::__private::internals::Svg;
use attrgram_engine::__private::write_tikz;
use attrgram_engine::Tree;

use super::build::{self, Actions};
use super::model::Graph;
use super::options::{Format, Options};
use super::order::{self, Order};
use super::shape::Shape;
use super::{dot, only, picture, text};
use crate::failure::{Failure, Outcome, Status};
use crate::host::Host;
use crate::message::Message;
use crate::textbook::Checked;

/// What decides the order of evaluation.
pub enum Plan<'a> {
    Schedule(&'a Schedule),
    Demand,
    /// The interpreter's.
    Walk,
}

/// A grammar, and options that fit it.
pub struct Job<'a> {
    grammar: &'a Grammar,
    actions: &'a Actions,
    /// The productions that the user wrote.
    written: Vec<ProductionId>,
    options: Options,
}

impl<'a> Job<'a> {
    pub fn new(
        grammar: &'a Grammar,
        actions: &'a Actions,
        written: Vec<ProductionId>,
        options: Options,
    ) -> Result<Self, Failure> {
        let job = Job { grammar, actions, written, options };
        if let Some(names) = &job.options.only {
            only::check(names, &job.graphs()).map_err(Failure::bad_call)?;
        }
        Ok(job)
    }

    pub fn of_definition(checked: &'a Checked, options: Options) -> Result<Self, Failure> {
        let grammar = &checked.lowered.grammar;
        let written = grammar.productions.ids().take(checked.definition.productions.len());
        Job::new(grammar, &checked.lowered.actions, written.collect(), options)
    }

    /// The graph of each written production, with one element standing for all those of a list.
    fn graphs(&self) -> Vec<(String, Graph<'a>)> {
        let graph = |&id: &ProductionId| {
            let mut shape = Shape::of_production(self.grammar, id);
            let (mut graph, _) = build::build(self.grammar, self.actions, &mut shape);
            graph.add_empty_leaves(false);
            (self.grammar.show_production(id), graph)
        };
        self.written.iter().map(graph).collect()
    }

    pub fn productions(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut graphs = self.graphs();
        if let Some(names) = &self.options.only {
            graphs.iter_mut().for_each(|(_, graph)| graph.keep_only(names, None));
        }
        match self.options.format {
            Format::Text => text::productions(&graphs, out),
            Format::Dot => dot::productions(&graphs, out),
            Format::Svg => write!(out, "{}", Svg(&picture::productions(&graphs))),
            Format::Tikz => write_tikz(&picture::productions(&graphs), out),
        }
    }

    pub fn tree(
        &self,
        plan: Plan,
        tree: &Tree<'a>,
        out: &mut dyn Write,
        host: &dyn Host,
    ) -> Outcome {
        let mut shape = Shape::of_tree(self.grammar, tree);
        let (mut graph, targets) = build::build(self.grammar, self.actions, &mut shape);
        graph.add_empty_leaves(true);
        let mut order = match plan {
            Plan::Schedule(own) => Order::new(&graph, order::follow(own, &shape, &targets), true),
            Plan::Demand => Order::new(&graph, Vec::new(), false),
            Plan::Walk => Order::new(&graph, order::walk(&graph), false),
        };
        if let Some(names) = &self.options.only {
            graph.keep_only(names, Some(&mut order));
        }
        let written = match self.options.format {
            Format::Text => text::tree(tree, &graph, &order, out),
            Format::Dot => dot::tree(&graph, &order, out),
            Format::Svg => write!(out, "{}", Svg(&picture::tree(&graph, &order))),
            Format::Tikz => write_tikz(&picture::tree(&graph, &order), &mut *out),
        };
        let written = written.and_then(|()| out.flush());
        let status = match order.cycle.first() {
            Some(&vertex) => {
                let message = format!("on this input, `{}` depends on itself", graph.name(vertex));
                host.report(Message::Failure(&Failure::bad_input(message)));
                Status::BadInput
            }
            None => Status::Fine,
        };
        Outcome { status, written }
    }
}
