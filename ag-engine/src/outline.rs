//! The branches at the start of each line of a tree drawn as text.

use std::fmt::{self, Write};

/// Deeper lines are not indented further, or a chain of n nodes would print n² characters.
const MAX_DEPTH: usize = 32;

/// Draws the line prefixes of one tree.
pub struct Outline {
    ascii: bool,
    /// For each depth from 1: whether the latest node there has a sibling still to come.
    open: [bool; MAX_DEPTH],
}

impl Outline {
    pub fn new(ascii: bool) -> Self {
        Outline { ascii, open: [false; MAX_DEPTH] }
    }

    /// Writes what precedes a node on its line. Call it once for each node, in pre-order.
    pub fn prefix(&mut self, out: &mut dyn Write, depth: usize, is_last: bool) -> fmt::Result {
        let Some(ancestors) = depth.checked_sub(1) else { return Ok(()) };
        let [rail, fork, corner] = if self.ascii {
            ["|   ", "|-- ", "`-- "]
        } else {
            ["│   ", "├── ", "└── "]
        };
        for &open in &self.open[..ancestors.min(MAX_DEPTH)] {
            out.write_str(if open { rail } else { "    " })?;
        }
        if depth > MAX_DEPTH {
            return write!(out, "[{depth}] ");
        }
        self.open[ancestors] = !is_last;
        out.write_str(if is_last { corner } else { fork })
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    fn prefixes(ascii: bool, nodes: impl IntoIterator<Item = (usize, bool)>) -> Vec<String> {
        let mut outline = Outline::new(ascii);
        let prefix = |(depth, is_last)| {
            let mut line = String::new();
            outline.prefix(&mut line, depth, is_last).unwrap();
            line
        };
        nodes.into_iter().map(prefix).collect()
    }

    #[test]
    fn a_rail_runs_down_to_the_next_sibling() {
        let nodes = [(0, true), (1, false), (2, true), (1, true), (2, true)];
        assert_eq!(prefixes(true, nodes), ["", "|-- ", "|   `-- ", "`-- ", "    `-- "]);
    }

    #[test]
    fn deep_lines_show_their_depth() {
        let lines = prefixes(false, (0..100).map(|depth| (depth, true)));
        assert_eq!(lines[32], "    ".repeat(31) + "└── ");
        assert_eq!(lines[33], "    ".repeat(32) + "[33] ");
        assert_eq!(lines[99], "    ".repeat(32) + "[99] ");
    }
}
