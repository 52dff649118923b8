//! Runs the rules of a definition on the tree of an input.
//!
//! The walk here goes depth first and gives each rule its turn (`order`). The `machine` runs that rule,
//! and before it any other whose result it reads. Both keep their stacks on the heap, so no tree, chain
//! of attributes or recursion of a helper is too deep for them.
//!
//! | modules | job |
//! |---|---|
//! | `order`, `layout`, `program` | prepare the definition: turns, cells and stack code |
//! | `store`, `instances` | the values at each node, and the progress of its rules |
//! | `machine`, `explain` | run rules, and say why one cannot run |
//! | `value`, `operators`, `builtins`, `printf`, `output` | what rules compute and do |
//! | `limits`, `failure` | what stops them |

mod builtins;
mod evaluation;
mod explain;
mod failure;
mod instances;
mod layout;
mod limits;
mod machine;
mod operators;
mod order;
mod output;
mod printf;
mod program;
mod store;
mod value;

pub use evaluation::{Evaluation, Options, RuleError, Step};
pub use value::Value;

use crate::{Child, Definition, Derivation};
use instances::{Instance, Instances};
use layout::Layout;
use machine::Machine;
use order::Turn;
use store::Store;

/// Runs the rules on `tree`, which is a derivation of `input`. It always ends, in bounded memory.
pub fn evaluate(
    definition: &Definition,
    tree: &Derivation,
    input: &str,
    options: Options,
) -> Evaluation {
    let layout = Layout::new(definition);
    let program = program::translate(definition, &layout);
    // Past the limit, nothing is allocated for the nodes.
    let refusal = refuse_size(definition, &layout, tree);
    let no_tree = Derivation::default();
    let tree = if refusal.is_some() { &no_tree } else { tree };

    let mut store = Store::new(layout, tree);
    if tree.nodes().len() == 0 {
        let errors = Vec::from_iter(refusal);
        let (printed, code, symbols, steps) = Default::default();
        return Evaluation { printed, code, symbols, errors, has_stopped: true, steps, store };
    }
    for (attribute, value) in options.inputs {
        store.set_attribute(tree.root(), attribute, value);
    }
    let instances = Instances::new(definition, tree);
    let mut machine =
        Machine::new(&program, instances, store, input, options.trace, options.recover);
    let stop = walk(definition, tree, &mut machine).err();
    machine.into_evaluation(stop)
}

fn walk(
    definition: &Definition,
    tree: &Derivation,
    machine: &mut Machine<'_>,
) -> Result<(), RuleError> {
    let agenda = |production| order::agenda(definition, production);
    let agendas: Vec<Vec<Turn>> = definition.productions.iter().map(agenda).collect();
    // The nodes from the root down, each with the number of its turns that are over.
    let mut path = vec![(tree.root(), 0_u32)];
    machine.trace(Step::Enter(tree.root()));
    while let Some((node, turns_over)) = path.last_mut() {
        let node = *node;
        let turn = agendas[tree.production(node).0].get(*turns_over as usize);
        *turns_over += 1;
        match turn {
            Some(&Turn::Rule(rule)) => machine.run(Instance { node, rule })?,
            Some(&Turn::Child(at)) => {
                if let Child::Node(child) = tree.children(node)[at - 1] {
                    machine.trace(Step::Enter(child));
                    path.push((child, 0));
                }
            }
            None => {
                machine.trace(Step::Leave(node));
                path.pop();
            }
        }
    }
    Ok(())
}

fn refuse_size(definition: &Definition, layout: &Layout, tree: &Derivation) -> Option<RuleError> {
    let records = tree.nodes().map(|node| &layout.productions[tree.production(node).0]);
    let instances =
        records.map(|record| record.cells() + record.rules).fold(0, usize::saturating_add);
    (instances > limits::INSTANCES).then(|| RuleError {
        message: format!(
            "the tree is too large: its nodes have over {} attributes and rules in all",
            limits::grouped(limits::INSTANCES)
        ),
        node: tree.root(),
        input: tree.span(tree.root()),
        rule: definition[tree.production(tree.root())].span,
        help: Some("use a shorter input".to_owned()),
    })
}
