//! Walks the nodes that are attributed: all but the originals of copies, and the computed ones too.

use super::Evaluator;
use crate::schema::Operand;

/// Visits each such node, children before their parents, until a visit fails.
#[inline]
pub fn sweep<'src>(
    evaluator: &impl Evaluator<'src>,
    mut visit: impl FnMut(u32) -> Option<()>,
) -> Option<()> {
    let records = evaluator.records();
    let mut children = records.schema.productions.iter().flat_map(|p| p.children);
    if children.any(|child| matches!(child.operand, Operand::Computed(_))) {
        let carry_on = || evaluator.engine().carry_on(evaluator);
        return walk(evaluator, &|_| true, &carry_on, &mut |_| {}, &mut visit);
    }
    let mut node = 0;
    while (node as usize) < records.words.len() {
        visit(node)?;
        node += records.length(node);
    }
    Some(())
}

enum Step {
    Enter(u32),
    /// A node's computed children come after its parsed ones.
    Compute(u32, usize),
    Leave(u32),
}

/// Of the computed children, it makes and enters only those whose local `is_wanted`. If one
/// fails, `carry_on` says whether to go on without it.
pub(super) fn walk(
    evaluator: &dyn Evaluator,
    is_wanted: &dyn Fn(usize) -> bool,
    carry_on: &dyn Fn() -> Option<()>,
    enter: &mut dyn FnMut(u32),
    leave: &mut dyn FnMut(u32) -> Option<()>,
) -> Option<()> {
    let tree = evaluator.forest();
    let schema = evaluator.records().schema;
    let mut pending = vec![Step::Enter(tree.root)];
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
                leave(node)?;
                continue;
            }
        };
        evaluator.engine().check_growth(tree, node)?;
        enter(node);
        pending.push(Step::Leave(node));
        let children = schema.productions[usize::from(evaluator.tag(node))].children;
        for (index, child) in
            children.iter().enumerate().rev().filter(|(_, child)| !child.is_original)
        {
            match child.operand {
                Operand::Node(offset) => {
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
