//! The figure of an `Ast`.

use super::{CardKind, Figure};
use crate::Ast;
use crate::escape::cut;

/// Shared subtrees can make an `Ast` far larger than memory, so only this many nodes are drawn.
const MAX_NODES: usize = 100_000;
const LABEL_LIMIT: usize = 60;

impl Figure {
    /// A box for each node, however often it occurs.
    pub fn of_ast(root: &Ast) -> Figure {
        let mut figure = Figure::default();
        let mut open = vec![(0, std::slice::from_ref(root).iter())];
        while let Some((parent, mut siblings)) = open.pop() {
            let Some(ast) = siblings.next() else { continue };
            let index = figure.cards.len();
            if index >= MAX_NODES {
                let count = siblings.map(Ast::size).fold(ast.size(), usize::saturating_add);
                figure.push_left_out(parent, count);
                continue;
            }
            let mut title = String::new();
            // Writing to a string cannot fail.
            let _ = cut(&mut title, LABEL_LIMIT, |out| ast.write_head(out));
            let kind = if ast.text().is_some() { CardKind::Token } else { CardKind::Inner };
            figure.push(parent, kind, title);
            open.extend([(parent, siblings), (index, ast.children().iter())]);
        }
        figure
    }
}
