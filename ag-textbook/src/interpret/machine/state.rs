//! The machine's stacks, and how rules start, finish and report errors.

use std::mem;

use attrgram_engine::Span;

use super::recover::Spoiled;
use crate::interpret::builtins::Builtins;
use crate::interpret::evaluation::{Evaluation, RuleError, Step};
use crate::interpret::failure::{Failure, Outcome};
use crate::interpret::instances::{Instance, Instances, Progress};
use crate::interpret::limits::{self, Budget};
use crate::interpret::output::Output;
use crate::interpret::program::Program;
use crate::interpret::store::Store;
use crate::interpret::value::{Kind, Value};

pub struct Machine<'a> {
    pub(super) program: &'a Program,
    pub(super) instances: Instances<'a>,
    pub(super) input: &'a str,
    pub(super) store: Store,
    /// The value of each shared variable.
    pub(super) shared: Vec<Option<Value>>,
    pub(super) builtins: Builtins,
    pub(super) budget: Budget,
    /// The next instruction.
    pub(super) counter: usize,
    pub(super) operands: Vec<Value>,
    /// The rule whose turn it is, and then each that the one before it waits for.
    pub(super) frames: Vec<Frame>,
    /// The helpers that the last rule is in. They read no attributes, so they never wait.
    pub(super) calls: Vec<Call>,
    pub(super) errors: Vec<RuleError>,
    /// Whether it goes on after a failure.
    pub(super) recovers: bool,
    pub(super) spoiled: Spoiled,
    steps: Option<Vec<Step>>,
    /// What the waiting rules have done so far, if there is a trace.
    pub(super) waiting_effects: Vec<Vec<String>>,
}

pub(super) struct Frame {
    pub instance: Instance,
    /// Where the rule that waits for this one goes on.
    resume: usize,
}

pub(super) struct Call {
    pub resume: usize,
    /// Where its arguments start among the operands.
    pub arguments: usize,
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        instances: Instances<'a>,
        store: Store,
        input: &'a str,
        is_traced: bool,
        recovers: bool,
    ) -> Machine<'a> {
        let definition = instances.definition;
        Machine {
            program,
            input,
            store,
            shared: vec![None; definition.variables.len()],
            builtins: Builtins::new(Output::new(definition.first_instruction, is_traced)),
            budget: Budget::for_tree(instances.tree.nodes().len()),
            instances,
            counter: 0,
            operands: Vec::new(),
            frames: Vec::new(),
            calls: Vec::new(),
            errors: Vec::new(),
            recovers,
            spoiled: Spoiled::default(),
            steps: is_traced.then(Vec::new),
            waiting_effects: Vec::new(),
        }
    }

    /// `stop` is the error that ended the walk, if one did.
    pub fn into_evaluation(mut self, stop: Option<RuleError>) -> Evaluation {
        let has_stopped = stop.is_some();
        self.errors.extend(stop);
        let Output { printed, code, symbols, .. } = self.builtins.output;
        let steps = self.steps.unwrap_or_default();
        Evaluation {
            printed,
            code,
            symbols,
            errors: self.errors,
            has_stopped,
            steps,
            store: self.store,
        }
    }

    pub fn trace(&mut self, step: Step) {
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }

    /// The rule that is running.
    pub(super) fn current(&self) -> Instance {
        self.frames.last().expect("a rule is running").instance
    }

    /// Starts a rule. When it finishes, the machine goes on at `resume`.
    pub(super) fn start(&mut self, instance: Instance, resume: usize) {
        self.instances.advance(instance, Progress::Running);
        self.frames.push(Frame { instance, resume });
        let production = self.instances.tree.production(instance.node);
        self.counter = self.program.rules[production.0][instance.rule];
        self.budget.renew();
        if let Some(effects) = &mut self.builtins.output.effects {
            self.waiting_effects.push(mem::take(effects));
        }
    }

    pub(super) fn finish(&mut self) {
        let Frame { instance, resume } = self.frames.pop().expect("a rule is running");
        self.instances.advance(instance, Progress::Done);
        self.counter = resume;
        self.budget.renew();
        if let Some(of_reader) = self.waiting_effects.pop() {
            let effects = self.builtins.output.effects.replace(of_reader).unwrap_or_default();
            let is_early = !self.frames.is_empty();
            self.trace(Step::Rule { node: instance.node, rule: instance.rule, is_early, effects });
        }
    }

    pub(super) fn pop(&mut self) -> Value {
        self.operands.pop().expect("the code has pushed an operand")
    }

    pub(super) fn pop_many(&mut self, count: usize) -> Vec<Value> {
        self.operands.split_off(self.operands.len() - count)
    }

    /// Pushes a value that was just made, unless it is too large.
    pub(super) fn push_new(&mut self, value: Value) -> Outcome<()> {
        // Numbers have a limit of their own.
        if !matches!(value.0, Kind::Number(_)) {
            self.budget.admit(value.bytes())?;
        }
        self.operands.push(value);
        Ok(())
    }

    /// A failure of the running rule, at this part of the definition.
    pub(super) fn locate(&self, failure: Failure, rule: Span) -> RuleError {
        let node = self.current().node;
        let input = self.instances.tree.span(node);
        RuleError { message: failure.message, node, input, rule, help: failure.help }
    }

    /// Records an error in the input, after which the rules go on.
    pub(super) fn report(&mut self, failure: Failure, rule: Span) -> Outcome<()> {
        if self.errors.len() == limits::ERRORS {
            let errors = limits::grouped(limits::ERRORS);
            return Err(Failure::plain(format!("the rules were stopped after {errors} errors")));
        }
        self.builtins.output.note(format_args!("error: {}", failure.message));
        self.errors.push(self.locate(failure, rule));
        Ok(())
    }
}
