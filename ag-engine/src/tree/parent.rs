//! Goes up a tree.
//!
//! Linked records point to their parents. For the others, one walk notes each record's holder. That
//! is not yet the parent, since a record also stands for the elided nodes above it. With the records
//! of `7 + 42` that `attrgram_format::record` shows:
//!
//! ```text
//! record   owner   top     the parent of its T
//! 0        8       E       the E of record 0, found by going down from the top
//! 4        8       T       the owner, since T is the top
//! ```

use std::iter::successors;

use super::Node;
use super::indexes::Holder;
use super::record::{FIXED_WORDS, NONE, Nodes, OWNER, PARENT, Records};
use crate::schema::Operand;

impl<'a, 'src> Node<'a, 'src> {
    /// The node that has this one among its [`children`](Node::children); `None` for the root.
    ///
    /// The first call may walk the whole tree. Later ones take constant time.
    pub fn parent(&self) -> Option<Node<'a, 'src>> {
        let nodes = self.source();
        let id = self.__id();
        if self.is_token() && !is_group(nodes, id) {
            return Some(Node::of_record(nodes, id));
        }
        if self.schema().linked {
            let mut above = if self.is_token() { id } else { nodes.word(id, PARENT) };
            while above != NONE && is_group(nodes, above) {
                above = nodes.word(above, OWNER);
            }
            return (above != NONE).then(|| Node::of_record(nodes, above));
        }
        let records = nodes.records();
        let holders = records.indexes.holders.get_or_init(|| holders(records));
        let Holder { owner, top } = holders[id as usize / FIXED_WORDS];
        let mut parent = (owner != NONE).then(|| Node::of_record(nodes, owner));
        if !self.is_token() {
            let mut elided = Node::__new(nodes, top as usize, id);
            while elided.__symbol() != self.__symbol() {
                parent = Some(elided);
                elided = elided.occurrence(1)?;
            }
        }
        parent
    }

    /// Its parent, the parent of that, and so on up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Node<'a, 'src>> + Clone + use<'a, 'src> {
        successors(self.parent(), Node::parent)
    }

    /// The lowest node that a record stands for.
    fn of_record(nodes: &'a dyn Nodes<'src>, id: u32) -> Self {
        Node::__new(nodes, own_symbol(nodes, id), id)
    }
}

fn own_symbol(nodes: &dyn Nodes<'_>, id: u32) -> usize {
    nodes.records().schema.productions[usize::from(nodes.tag(id))].lhs
}

fn is_group(nodes: &dyn Nodes<'_>, id: u32) -> bool {
    nodes.records().schema.symbols[own_symbol(nodes, id)].kind.is_group()
}

fn holders(records: &Records<'_>) -> Vec<Holder> {
    let schema = records.schema;
    let of_root = Holder { owner: NONE, top: schema.start as u32 };
    let mut holders = vec![of_root; records.words.len().div_ceil(FIXED_WORDS)];
    let mut pending = vec![records.root];
    while let Some(id) = pending.pop() {
        let holder = holders[id as usize / FIXED_WORDS];
        // A group's record may name another group of its shape, so its symbol comes from above.
        let (owner, symbol) = match is_group(records, id) {
            true => (holder.owner, holder.top as usize),
            false => (id, own_symbol(records, id)),
        };
        for child in schema.productions[records.production(symbol, id)].children {
            if let Operand::Node(offset) = child.operand {
                let below = records.word(id, offset);
                holders[below as usize / FIXED_WORDS] = Holder { owner, top: child.symbol as u32 };
                pending.push(below);
            }
        }
    }
    holders
}
