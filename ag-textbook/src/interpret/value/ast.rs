//! A value as a tree for the views to draw.

use std::collections::HashMap;
use std::sync::Arc;

use attrgram_engine::Ast;

use super::data::{Compound, Items, Kind, Value};

impl Value {
    /// A term or a list as a tree to draw. Anything else is a leaf: a label with no children.
    ///
    /// A list has the label `[ ]`. A part that the value shares is shared in the tree too.
    pub fn to_ast(&self) -> Ast {
        let mut known: HashMap<*const Compound, Ast> = HashMap::new();
        // The finished children of the open lists and terms, those of the innermost last.
        let mut finished: Vec<Ast> = Vec::new();
        let mut open: Vec<(&Arc<Compound>, Items<'_>)> = Vec::new();
        let mut next = Some(self);
        loop {
            match next {
                Some(Value(Kind::Compound(compound))) => match known.get(&Arc::as_ptr(compound)) {
                    Some(ast) => finished.push(ast.clone()),
                    None => open.push((compound, compound.items())),
                },
                Some(leaf) => finished.push(Ast::node(leaf, [])),
                None => {
                    let (compound, _) = open.pop().expect("only an open value runs out of items");
                    let children = finished.drain(finished.len() - compound.len()..);
                    let ast = Ast::node(compound.name().unwrap_or("[ ]"), children);
                    known.insert(Arc::as_ptr(compound), ast.clone());
                    finished.push(ast);
                }
            }
            match open.last_mut() {
                Some((_, items)) => next = items.next(),
                None => return finished.pop().expect("the whole value is finished"),
            }
        }
    }
}
