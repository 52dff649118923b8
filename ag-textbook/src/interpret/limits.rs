//! The limits that make every evaluation end. `docs/limits.md` states them.

use super::failure::{Failure, Outcome};

/// The steps of one rule, with the helpers that it calls.
const STEPS: usize = 10_000_000;
/// How many more all the rules together may take, for each node of the tree.
const STEPS_PER_NODE: usize = 200;
/// The bytes of one value as it is printed, and of all the output.
const BYTES: usize = 16_000_000;
const BYTES_PER_NODE: usize = 100;

/// The calls of helpers that have not returned.
pub const CALL_DEPTH: usize = 100_000;
/// The bits of an integer.
pub const INTEGER_BITS: u64 = 1 << 17;
/// Attributes, local variables and rules, counted at every node that has them.
pub const INSTANCES: usize = 100_000_000;
/// Failed predicates and calls of `error`.
pub const ERRORS: usize = 1_000;

/// What an evaluation may still spend.
///
/// A step is one instruction of the machine. Work on a large value costs steps in proportion to its
/// time and its memory, so counting steps bounds both.
pub struct Budget {
    steps: usize,
    most_steps: usize,
    /// The count at which the present rule is out of steps. It is never above `most_steps`.
    deadline: usize,
    output: usize,
    most_bytes: usize,
}

impl Budget {
    pub fn for_tree(nodes: usize) -> Budget {
        Budget {
            steps: 0,
            most_steps: STEPS_PER_NODE.saturating_mul(nodes).saturating_add(STEPS),
            deadline: STEPS,
            output: 0,
            most_bytes: BYTES_PER_NODE.saturating_mul(nodes).saturating_add(BYTES),
        }
    }

    /// Gives a rule that starts, or goes on after another, its own allowance.
    pub fn renew(&mut self) {
        self.deadline = self.steps.saturating_add(STEPS).min(self.most_steps);
    }

    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.deadline {
            return Ok(());
        }
        let message = if self.deadline < self.most_steps {
            format!("this rule was stopped after {} steps", grouped(STEPS))
        } else {
            format!("the rules were stopped after {} steps in all", grouped(self.most_steps))
        };
        let help = "look for a function that calls itself more than once, or for a very large \
                    value that is used at every node";
        Err(Failure::new(message, help))
    }

    /// Whether the steps or the output have run out.
    pub fn is_spent(&self) -> bool {
        self.steps >= self.deadline || self.output > self.most_bytes
    }

    /// Refuses a value that would print as too many bytes.
    pub fn admit(&self, bytes: usize) -> Outcome<()> {
        if bytes <= self.most_bytes {
            return Ok(());
        }
        Err(Failure::new(
            format!("this value is too large: it is over {} bytes long", grouped(self.most_bytes)),
            "a value that holds another twice, as `A1.s || A1.s` does, doubles at each level",
        ))
    }

    /// Counts bytes that are printed, generated or entered in the symbol table.
    pub fn write(&mut self, bytes: usize) -> Outcome<()> {
        self.output = self.output.saturating_add(bytes);
        if self.output <= self.most_bytes {
            return Ok(());
        }
        Err(Failure::new(
            format!("the output is too long: it is over {} bytes", grouped(self.most_bytes)),
            "print a large value once, at the root, and check that each function ends",
        ))
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
