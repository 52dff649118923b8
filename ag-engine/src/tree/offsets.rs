//! Finds the nodes at an offset.
//!
//! One sweep cuts the input into stretches that each have one innermost node, and a look-up is a
//! binary search among those. Going down from the root would take as long as the tree is deep. For
//! `7 + 42`:
//!
//! ```text
//! start   0     1   2     3   4     6
//! node    num   E   "+"   E   num   none
//! ```

use std::cmp::Reverse;

use super::indexes::{Place, Stretch};
use super::record::Records;
use super::{Node, Tree};
use crate::Span;

impl<'src> Tree<'src> {
    /// The token that has the byte at `offset`, or between two tokens the lowest node above both.
    /// `None` before the first token and after the last.
    ///
    /// The first call walks the whole tree. Later ones take logarithmic time.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_, 'src>> {
        self.root().__node_at(offset)
    }
}

impl<'a, 'src> Node<'a, 'src> {
    /// As [`Tree::node_at`], for the tree of this node.
    #[doc(hidden)]
    pub fn __node_at(&self, offset: usize) -> Option<Self> {
        let records = self.records();
        let stretches = records.indexes.stretches.get_or_init(|| stretches(records));
        let past = stretches.partition_point(|stretch| stretch.start as usize <= offset);
        stretches[..past].last()?.node.map(|place| self.moved_to(place))
    }

    /// The records of its tree, and the two ends of each token that is cut from the input, in order.
    pub(crate) fn input_tokens(&self) -> (&'a Records<'src>, &'a [[u32; 2]]) {
        let records = self.records();
        (records, records.indexes.tokens.get_or_init(|| tokens(records)))
    }

    /// Whether it is a token whose text is in the input, at its span. A built one's may not be.
    pub(crate) fn is_cut_from_input(&self) -> bool {
        let input = self.records().sources.slice(self.span());
        self.is_token() && !self.span().is_empty() && input == Some(self.brief_text())
    }
}

fn root<'a, 'src>(records: &'a Records<'src>) -> Node<'a, 'src> {
    Node::__new(records, records.schema.start, records.root)
}

fn tokens(records: &Records<'_>) -> Vec<[u32; 2]> {
    let cut = root(records).descendants().filter(Node::is_cut_from_input);
    let mut tokens: Vec<_> =
        cut.map(|token| [token.span().start as u32, token.span().end as u32]).collect();
    // A built tree may have them in any order, and may use some bytes twice.
    tokens.sort();
    tokens.dedup_by(|[start, _], [_, earlier_end]| start < earlier_end);
    tokens
}

fn stretches(records: &Records<'_>) -> Vec<Stretch> {
    let has_bytes = |node: &Node| match node.is_token() {
        true => node.is_cut_from_input(),
        false => !node.span_in_file().is_empty(),
    };
    let mut nodes: Vec<(Span, Place)> = root(records)
        .descendants()
        .filter(has_bytes)
        .map(|node| (node.span(), node.place()))
        .collect();
    // Only a built tree can be out of order. The sort is stable, so a parent stays before its child.
    nodes.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    let mut sweep = Sweep::default();
    for (span, place) in nodes {
        sweep.close_up_to(span.start);
        sweep.open.push((span.end, place));
        sweep.cut(span.start);
    }
    sweep.close_up_to(usize::MAX);
    sweep.stretches
}

#[derive(Default)]
struct Sweep {
    /// The nodes that have started, with their ends. The innermost is last.
    open: Vec<(usize, Place)>,
    stretches: Vec<Stretch>,
}

impl Sweep {
    fn close_up_to(&mut self, offset: usize) {
        while let Some((end, _)) = self.open.pop_if(|(end, _)| *end <= offset) {
            self.cut(end);
        }
    }

    /// Starts a stretch for the innermost open node. It replaces one that would be left no bytes.
    fn cut(&mut self, offset: usize) {
        let node = self.open.last().map(|&(_, place)| place);
        match self.stretches.last_mut() {
            Some(last) if last.start as usize >= offset => last.node = node,
            _ => self.stretches.push(Stretch { start: offset as u32, node }),
        }
    }
}
