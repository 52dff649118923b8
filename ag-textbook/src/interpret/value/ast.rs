//! A value as a tree for the views to draw.

use std::collections::HashMap;
use std::sync::Arc;

use attrgram_engine::Ast;

use super::data::{Compound, Items, Kind, Value};

impl Value {
    /// A term or a list as a tree to draw. Anything else is a leaf: a label with no children.
    ///
    /// The books' constructors stand for what they make: `Node('+', a, b)` is a `+` with two
    /// children, and `Leaf(id, x)` is the one leaf `id:x`.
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
                    let ast = node(compound, children.collect());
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

/// `children` are the trees of its items.
fn node(compound: &Compound, children: Vec<Ast>) -> Ast {
    let Some(name) = compound.name() else { return Ast::node("[ ]", children) };
    let words = compound.items().take_while(|item| !item.is_tree()).count();
    match (made_by(name).as_str(), &children[..]) {
        ("leaf", [only]) if words == 1 => only.clone(),
        ("leaf", [kind, text]) if words == 2 => Ast::leaf(kind.label(), text.label()),
        ("node" | "unode" | "tree", [operator, operands @ ..]) if words > 0 => {
            Ast::node(operator.label(), operands.iter().cloned())
        }
        _ => Ast::node(name, children),
    }
}

/// `node` for each of `Node`, `mknode`, `makeNode` and `new_node`.
fn made_by(constructor: &str) -> String {
    let name = constructor.to_lowercase().replace('_', "");
    let verbs = ["mk", "make", "new", "create"];
    verbs.iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(&name).to_owned()
}
