//! The figure of an `Ast`, as a tree or with its equal subtrees shared, and of any other value.

use std::collections::HashMap;
use std::fmt::Display;

use super::{CardKind, Figure, Flow, Row, lines};
use crate::Ast;
use crate::ast::capture::tree_of;
use crate::escape::{cut, printable};

/// Shared subtrees can make an `Ast` far larger than memory, so only this many nodes are drawn.
const MAX_NODES: usize = 100_000;
const LABEL_LIMIT: usize = 60;
/// Of a value that has the picture to itself.
const MAX_LINES: usize = 200;

impl Figure {
    /// The tree that a value is, or else one box with its text.
    pub fn of_value(name: &str, value: &dyn Display, is_dag: bool) -> Figure {
        match tree_of(value) {
            Some(tree) if is_dag => Figure::of_dag(&tree),
            Some(tree) => Figure::of_ast(&tree),
            None => {
                let mut figure = Figure::default();
                let row = Row::new(Flow::Whole, lines::of_value("", value, MAX_LINES));
                figure.push(0, CardKind::Inner, printable(name)).rows.push(row);
                figure
            }
        }
    }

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
            figure.push_head(parent, ast);
            open.extend([(parent, siblings), (index, ast.children().iter())]);
        }
        figure
    }

    /// A box for each different subtree, found by value numbering.
    ///
    /// Children are numbered before their parent, so two subtrees are equal if their heads and the
    /// numbers of their children are. In `(b - c) * (b - c)`, `b` is 0, `c` is 1, both differences
    /// are `-` of 0 and 1, which is 2, and the root is `*` of 2 and 2. A subtree that is shared in
    /// memory is visited once.
    pub fn of_dag(root: &Ast) -> Figure {
        let mut by_address = HashMap::new();
        let mut by_signature = HashMap::new();
        let mut numbered: Vec<(&Ast, Vec<usize>)> = Vec::new();
        let mut open = vec![(root, root.children().iter())];
        while let Some((ast, children)) = open.last_mut() {
            if let Some(child) = children.find(|child| !by_address.contains_key(&child.address())) {
                open.push((child, child.children().iter()));
                continue;
            }
            let ast = *ast;
            let number_of = |child: &Ast| by_address[&child.address()];
            let operands: Vec<usize> = ast.children().iter().map(number_of).collect();
            let signature = (ast.label(), ast.text(), operands.clone());
            let number = *by_signature.entry(signature).or_insert_with(|| {
                numbered.push((ast, operands));
                numbered.len() - 1
            });
            by_address.insert(ast.address(), number);
            open.pop();
        }
        if numbered.len() == root.size() {
            return Figure::of_ast(root);
        }
        // The root has the last number, and the first card.
        let last = numbered.len() - 1;
        let mut figure = Figure::default();
        for (ast, operands) in numbered.into_iter().rev() {
            figure.push_head(0, ast);
            figure.operands.push(operands.into_iter().map(|number| last - number).collect());
        }
        figure
    }

    fn push_head(&mut self, parent: usize, ast: &Ast) {
        let mut title = String::new();
        // Writing to a string cannot fail.
        let _ = cut(&mut title, LABEL_LIMIT, |out| ast.write_head(out));
        let kind = match ast.children() {
            [] if title == "ε" => CardKind::Note,
            [] => CardKind::Token,
            _ => CardKind::Inner,
        };
        self.push(parent, kind, title);
    }
}
