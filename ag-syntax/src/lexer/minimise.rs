//! Merges the states, and then the classes, that behave alike.
//!
//! States start in one block for each pattern that they accept, and one for those that accept none.
//! A block is split when some class leads only a part of it into some block. For `ab|cb|dd`, the
//! states after `a`, `c` and `d` start together. A `b` leads the first two into the accepting block
//! but not the third, which is split off. Nothing tells the other two apart, so they become one.

use super::Dfa;
use std::collections::BTreeMap;

/// Drops the states that lead to no match and merges equivalent ones, by Hopcroft's algorithm.
/// The start stays apart, so that it is still never entered again.
pub(super) fn merge_states(dfa: &mut Dfa) {
    let mut incoming = vec![Vec::new(); dfa.next.len()];
    for (from, row) in dfa.next.iter().enumerate() {
        for (class, &to) in row.iter().enumerate() {
            if let Some(to) = to {
                incoming[to].push((class, from));
            }
        }
    }
    let live = live_states(dfa, &incoming);
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for state in (0..live.len()).filter(|&state| live[state]) {
        groups.entry((state == 0, dfa.accepts[state])).or_default().push(state);
    }
    let mut partition = Partition::new(live.len(), groups.into_values().collect());

    // A split gives the new number to its smaller part, so taking each number once is enough.
    let mut sources = vec![Vec::new(); dfa.class_count];
    let mut splitter = 0;
    while splitter < partition.blocks.len() {
        for &state in &partition.blocks[splitter] {
            incoming[state].iter().for_each(|&(class, from)| sources[class].push(from));
        }
        for states in sources.iter_mut().filter(|states| !states.is_empty()) {
            partition.separate(states);
            states.clear();
        }
        splitter += 1;
    }

    let mut numbers = vec![None; partition.blocks.len()];
    let mut kept = Vec::new();
    for state in (0..live.len()).filter(|&state| live[state]) {
        numbers[partition.block_of[state]].get_or_insert_with(|| {
            kept.push(state);
            kept.len() - 1
        });
    }
    let renumber = |to: &Option<usize>| numbers[partition.block_of[to.filter(|&to| live[to])?]];
    dfa.next = kept.iter().map(|&state| dfa.next[state].iter().map(renumber).collect()).collect();
    dfa.accepts = kept.iter().map(|&state| dfa.accepts[state]).collect();
}

/// Marks the start and the states from which a match can be reached.
fn live_states(dfa: &Dfa, incoming: &[Vec<(usize, usize)>]) -> Vec<bool> {
    let mut live: Vec<bool> = dfa.accepts.iter().map(Option::is_some).collect();
    live[0] = true;
    let mut pending: Vec<usize> = (0..live.len()).filter(|&state| live[state]).collect();
    while let Some(state) = pending.pop() {
        for &(_, from) in &incoming[state] {
            if !std::mem::replace(&mut live[from], true) {
                pending.push(from);
            }
        }
    }
    live
}

/// Blocks of states that have not been told apart yet.
struct Partition {
    blocks: Vec<Vec<usize>>,
    block_of: Vec<usize>,
    /// The index of each state within its block.
    position: Vec<usize>,
    /// Scratch space: how many states at the front of each block are being separated.
    marked: Vec<usize>,
}

impl Partition {
    fn new(state_count: usize, blocks: Vec<Vec<usize>>) -> Self {
        let zeros = vec![0; state_count];
        let mut partition = Partition {
            blocks: Vec::new(),
            block_of: zeros.clone(),
            position: zeros,
            marked: Vec::new(),
        };
        blocks.into_iter().for_each(|block| partition.add(block));
        partition
    }

    fn add(&mut self, block: Vec<usize>) {
        for (position, &state) in block.iter().enumerate() {
            self.block_of[state] = self.blocks.len();
            self.position[state] = position;
        }
        self.blocks.push(block);
        self.marked.push(0);
    }

    /// Splits each block that has some but not all of its members among the distinct `states`.
    fn separate(&mut self, states: &[usize]) {
        let mut touched = Vec::new();
        for &state in states {
            let block = self.block_of[state];
            if self.marked[block] == 0 {
                touched.push(block);
            }
            self.swap(block, self.position[state], self.marked[block]);
            self.marked[block] += 1;
        }
        for block in touched {
            let marked = std::mem::take(&mut self.marked[block]);
            let size = self.blocks[block].len();
            let smaller = marked.min(size - marked);
            if smaller == marked {
                (0..marked).for_each(|index| self.swap(block, index, size - 1 - index));
            }
            if smaller > 0 {
                let part = self.blocks[block].split_off(size - smaller);
                self.add(part);
            }
        }
    }

    fn swap(&mut self, block: usize, a: usize, b: usize) {
        let members = &mut self.blocks[block];
        members.swap(a, b);
        self.position[members[a]] = a;
        self.position[members[b]] = b;
    }
}

/// Merges the classes that every state treats alike, and numbers them by their first character.
pub(super) fn merge_classes(dfa: &mut Dfa) {
    let mut by_column: BTreeMap<Vec<Option<usize>>, usize> = BTreeMap::new();
    let mut numbers = vec![None; dfa.class_count];
    let mut kept = Vec::new();
    for (_, class) in &mut dfa.classes {
        let old = *class;
        *class = *numbers[old].get_or_insert_with(|| {
            *by_column.entry(dfa.next.iter().map(|row| row[old]).collect()).or_insert_with(|| {
                kept.push(old);
                kept.len() - 1
            })
        });
    }
    dfa.classes.dedup_by_key(|&mut (_, class)| class);
    dfa.class_count = kept.len();
    for row in &mut dfa.next {
        *row = kept.iter().map(|&class| row[class]).collect();
    }
}
