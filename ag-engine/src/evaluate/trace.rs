//! Records the steps of an evaluation as they run, for `agc eval --trace`.

use std::cell::RefCell;

/// One thing that an evaluator did.
#[derive(Clone, Copy)]
pub enum Step {
    /// It began a visit, counted from 1, to a node of a symbol.
    Visit { symbol: usize, node: u32, number: usize },
    /// It began to compute an instance on demand. Later calls of one attribute have a higher `call`.
    Demand { attribute: usize, node: u32, call: u32 },
    /// It finished the innermost of those.
    Leave,
    /// It computed a scheduled instance.
    Value { attribute: usize, node: u32 },
}

thread_local! {
    static STEPS: RefCell<Option<Vec<Step>>> = const { RefCell::new(None) };
}

/// Whether an evaluation that starts now should note its steps. Only the first to ask does, and not
/// one that an equation starts.
pub fn is_wanted() -> bool {
    STEPS.with_borrow(|steps| steps.as_ref().is_some_and(Vec::is_empty))
}

#[cold]
pub fn note(step: Step) {
    STEPS.with_borrow_mut(|steps| steps.as_mut().map(|steps| steps.push(step)));
}

/// Has the next evaluation on this thread note its steps.
pub fn start() {
    STEPS.set(Some(Vec::new()));
}

pub fn finish() -> Vec<Step> {
    STEPS.take().unwrap_or_default()
}
