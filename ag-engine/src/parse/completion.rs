//! A short way to finish what is on a stack, from the inside out.
//!
//! With `F -> "(" E ")"`, `E -> E "+" T | T` and `T -> F | num`, after the text `( 1 +`:
//!
//! ```text
//! stack     item               lacks
//! ( E +     E -> E "+" . T     num
//! ( E       F -> "(" E . ")"   ")"
//! F         T -> F .
//! T         E -> T .
//! E         the input may end
//! ```
//!
//! Taking the cheapest item each time could go round for ever, as with `E -> E . "+" T`. So it takes
//! the cheapest run of items that makes the stack lower, which Dijkstra's algorithm finds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use attrgram_format::tables::{ACCEPT, Tables};

use super::items::{ENDLESS, Item, Items};
use super::stack::{Stack, Trial};

impl Item {
    /// The symbols after the dot.
    pub fn rest(self, tables: &Tables) -> &[usize] {
        &tables.rules[self.rule].symbols[self.dot..]
    }

    /// Does to a trial what finishing the item would.
    pub fn finish(self, stack: &Stack, trial: &mut Trial) {
        trial.pop(self.dot);
        let left_side = stack.tables.rules[self.rule].goto_column;
        trial.pushed.push(stack.tables.entries[stack.top_of(trial) as usize + left_side]);
    }
}

/// The items to finish, in order, until the trial is lower or the input may end. It is empty if the
/// input may end as it is, and `None` if the stack is empty or no text can finish it.
pub(super) fn way_down(items: &Items, stack: &Stack, trial: &Trial) -> Option<Vec<Item>> {
    let tables = stack.tables;
    let below = stack.state_at(trial, trial.height().checked_sub(1)?);
    // Each has its cost, the state on top unless the stack is lower, and the way there.
    let mut queue = BinaryHeap::from([Reverse((0, Some(stack.top_of(trial)), Vec::new()))]);
    let mut seen = Vec::new();
    while let Some(Reverse((cost, top, way))) = queue.pop() {
        let Some(top) = top else { return Some(way) };
        if tables.entries[top as usize + tables.end()] == ACCEPT {
            return Some(way);
        }
        if seen.contains(&top) {
            continue;
        }
        seen.push(top);
        for &item in items.kernel(top) {
            let cost = cost + items.length(item.rest(tables));
            let left_side = tables.rules[item.rule].goto_column;
            let next = (item.dot == 1).then(|| tables.entries[below as usize + left_side]);
            if cost < ENDLESS {
                queue.push(Reverse((cost, next, [&way[..], &[item]].concat())));
            }
        }
    }
    None
}
