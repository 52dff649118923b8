//! Walks the nodes that are attributed: all but the originals of copies, and the computed ones too.

use super::Evaluator;
use crate::schema::{Child, Operand, Production};
use crate::tree::record::{BUILT, HEADER, Nodes, ORIGINAL, REMOVED};

/// Visits each such node, children before their parents, until a visit fails.
#[inline]
pub fn sweep<'src>(
    evaluator: &impl Evaluator<'src>,
    visit: impl FnMut(u32) -> Option<()>,
) -> Option<()> {
    walk(evaluator, &|_| true, &|| evaluator.engine().carry_on(evaluator), visit)
}

/// The same, but of the computed children it makes and enters only those whose local `is_wanted`. If
/// one fails, `carry_on` says whether to go on without it.
///
/// Parsed records lie in that order already, so only computed children need a stack.
#[inline]
pub(super) fn walk(
    evaluator: &dyn Evaluator,
    is_wanted: &dyn Fn(usize) -> bool,
    carry_on: &dyn Fn() -> Option<()>,
    mut visit: impl FnMut(u32) -> Option<()>,
) -> Option<()> {
    let records = evaluator.records();
    let computes =
        |child: &Child| matches!(child.operand, Operand::Computed(own) if is_wanted(own));
    let shape = |own: &Production| (own.size as u32, own.children.iter().any(computes));
    let shapes = Vec::from_iter(records.schema.productions.iter().map(shape));
    let words = &*records.words;
    let mut node = 0;
    while let Some(&header) = words.get(node as usize + HEADER) {
        let (size, has_children) = shapes[usize::from(header as u16)];
        if header & (ORIGINAL | REMOVED) == 0 {
            if has_children {
                walk_computed(evaluator, node, is_wanted, carry_on, &mut visit)?;
            }
            visit(node)?;
        }
        node += size + u32::from(header & BUILT != 0);
    }
    Some(())
}

enum Step {
    Enter(u32),
    /// A node's computed children come after its parsed ones.
    Compute(u32, usize),
    Leave(u32),
}

/// Visits the nodes in the computed children of a parsed one.
fn walk_computed(
    evaluator: &dyn Evaluator,
    parsed: u32,
    is_wanted: &dyn Fn(usize) -> bool,
    carry_on: &dyn Fn() -> Option<()>,
    visit: &mut dyn FnMut(u32) -> Option<()>,
) -> Option<()> {
    let tree = evaluator.forest();
    let schema = evaluator.records().schema;
    let mut pending = vec![Step::Enter(parsed)];
    while let Some(step) = pending.pop() {
        let node = match step {
            Step::Enter(node) => node,
            Step::Compute(node, local) => {
                if evaluator.force(local, node).is_none() {
                    carry_on()?;
                    continue;
                }
                evaluator.computed(local, node)?
            }
            Step::Leave(node) => {
                visit(node)?;
                continue;
            }
        };
        evaluator.engine().check_growth(tree, node)?;
        let is_computed = node != parsed;
        pending.extend(is_computed.then_some(Step::Leave(node)));
        let children = schema.productions[usize::from(tree.tag(node))].children;
        for (index, child) in children.iter().enumerate().rev().filter(|(_, own)| !own.is_original)
        {
            match child.operand {
                Operand::Node(offset) if is_computed => {
                    pending.push(Step::Enter(tree.below(node, index + 1, offset)))
                }
                Operand::Computed(local) if is_wanted(local) => {
                    pending.push(Step::Compute(node, local))
                }
                _ => {}
            }
        }
    }
    Some(())
}
