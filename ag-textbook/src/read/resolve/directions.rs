//! Decides where each attribute's values come from.

use std::collections::{HashMap, HashSet};

use super::scope::Use;
use crate::definition::{
    AttributeId, AttributeKind, Origin, Production, Slot, Statement, SymbolId, SymbolKind, Target,
};
use crate::read::faults::{Faults, shown};
use crate::read::names::is_slip;
use crate::{Definition, Fault};

/// `E.val`, as a message shows it.
pub fn named(definition: &Definition, attribute: AttributeId) -> String {
    let attribute = &definition[attribute];
    shown(&format!("{}.{}", definition[attribute.symbol].name, attribute.name))
}

/// Whether an attribute is empty where no rule sets it.
pub fn is_list(name: &str) -> bool {
    name.to_lowercase().ends_with("list")
}

/// Whether some productions are missing, as they are where an exam gives one rule.
pub fn is_fragment(definition: &Definition) -> bool {
    definition.symbols.iter().any(|symbol| symbol.kind == SymbolKind::Undefined)
}

/// An attribute that is set on a right side is inherited. The others stay synthesized for now.
pub fn decide(definition: &mut Definition, uses: &[Use], faults: &mut Faults) {
    let mut inherited: HashMap<AttributeId, &Use> = HashMap::new();
    for used in uses.iter().filter(|used| used.is_set && used.slot.at > 0) {
        inherited.entry(used.slot.attribute).or_insert(used);
        definition.attributes[used.slot.attribute.0].kind = AttributeKind::Inherited;
    }
    for production in &definition.productions {
        let mut set = HashSet::new();
        for rule in &production.rules {
            if let Err(slot) = add_targets(std::slice::from_ref(&rule.statement), &mut set) {
                faults.push(set_twice(definition, production, slot, rule.span));
                break;
            }
        }
    }
    for left in uses.iter().filter(|used| used.is_set && used.slot.at == 0) {
        let Some(right) = inherited.remove(&left.slot.attribute) else { continue };
        if let Some(doubt) = &left.doubt {
            faults.push(Fault::clone(doubt));
            continue;
        }
        let name = named(definition, left.slot.attribute);
        let sides = [
            (left, "left side, which makes it synthesized"),
            (right, "right side, which makes it inherited"),
        ];
        let [first, second] = if left.span < right.span { sides } else { [sides[1], sides[0]] };
        faults.push(
            Fault::error(second.0.span, format!("{name} is both synthesized and inherited"))
                .label(first.0.span, format!("here it is set on a {}", first.1))
                .note(format!("the other rule sets it on a {}", second.1))
                .help("use two attributes: one that passes a value down, and one that passes a result up"),
        );
    }
}

/// Adds what some statements set, and tells what was new. It fails at a slot that is set again.
fn add_targets(statements: &[Statement], set: &mut HashSet<Slot>) -> Result<Vec<Slot>, Slot> {
    let mut added = vec![];
    for statement in statements {
        match statement {
            Statement::Assign(targets, _) => {
                for target in targets {
                    let Target::Slot(slot) = *target else { continue };
                    added.push(set.insert(slot).then_some(slot).ok_or(slot)?);
                }
            }
            Statement::If(_, then, otherwise) => {
                let in_then = add_targets(then, set)?;
                in_then.iter().for_each(|slot| _ = set.remove(slot));
                added.extend(add_targets(otherwise, set)?);
                added.extend(in_then.into_iter().filter(|&slot| set.insert(slot)));
            }
            Statement::Action(_) | Statement::Predicate(_) => {}
        }
    }
    Ok(added)
}

fn set_twice(
    definition: &Definition,
    production: &Production,
    slot: Slot,
    span: attrgram_engine::Span,
) -> Fault {
    let name =
        format!("{}.{}", production.occurrences[slot.at].name, definition[slot.attribute].name);
    let fault = Fault::error(span, format!("{} is set twice in one production", shown(&name)))
        .help("an attribute has one value; choose with one `if ... else`, or build the value in a variable first");
    let first = production.rules.iter().find(|rule| {
        let mut sets = false;
        rule.statement.targets(&mut |target| sets |= target == Target::Slot(slot));
        sets
    });
    match first.filter(|first| first.span != span) {
        Some(first) => fault.label(first.span, "it is first set here"),
        None => fault,
    }
}

/// Finds a source for each attribute that no rule sets, now that the copies are there.
pub fn check_sources(definition: &mut Definition, uses: &[Use], faults: &mut Faults) {
    let mut set: HashSet<AttributeId> = HashSet::new();
    let copies = definition
        .productions
        .iter()
        .flat_map(|it| &it.rules)
        .filter(|rule| rule.origin == Origin::Copy);
    for rule in copies {
        rule.statement.targets(&mut |target| {
            if let Target::Slot(slot) = target {
                set.insert(slot.attribute);
            }
        });
    }
    set.extend(
        uses.iter()
            .filter(|used| used.is_set && used.doubt.is_none())
            .map(|used| used.slot.attribute),
    );
    for used in uses {
        if let Some(doubt) = used.doubt.as_ref().filter(|_| set.insert(used.slot.attribute)) {
            let note = format!(
                "the target would be the left side if another production set {}",
                named(definition, used.slot.attribute)
            );
            faults.push(Fault::clone(doubt).note(note));
        }
    }

    let is_fragment = is_fragment(definition);
    let read_below: HashSet<AttributeId> =
        uses.iter().filter(|used| used.slot.at > 0).map(|used| used.slot.attribute).collect();
    let mut defined: HashMap<SymbolId, Vec<AttributeId>> = HashMap::new();
    for attribute in (0..definition.attributes.len()).map(AttributeId).filter(|it| set.contains(it))
    {
        defined.entry(definition[attribute].symbol).or_default().push(attribute);
    }
    for used in uses.iter().filter(|used| set.insert(used.slot.attribute)) {
        let id = used.slot.attribute;
        let attribute = &definition[id];
        let others = defined.get(&attribute.symbol).into_iter().flatten().take(100);
        let meant =
            others.copied().find(|&other| is_slip(&attribute.name, &definition[other].name));
        let meant = meant.map(|meant| format!("did you mean {}?", named(definition, meant)));
        let message = format!("no rule sets {}", named(definition, id));
        let is_from_above = !read_below.contains(&id);
        let kind = if matches!(&*attribute.name, "text" | "string") {
            AttributeKind::Text
        } else if is_from_above && (attribute.symbol == definition.start || is_fragment) {
            if let Some(meant) = meant {
                faults.push(
                    Fault::warning(
                        used.span,
                        format!("{message}, so it must be given with `--set`"),
                    )
                    .help(meant),
                );
            }
            AttributeKind::Inherited
        } else if is_fragment || is_list(&attribute.name) {
            if let Some(meant) = meant {
                faults.push(Fault::warning(used.span, message).help(meant));
            }
            AttributeKind::Synthesized
        } else {
            let symbol = shown(&definition[attribute.symbol].name);
            let help = if is_from_above {
                format!("set it in each production that has {symbol} on its right side")
            } else {
                format!("set it in each production of {symbol}")
            };
            faults.push(Fault::error(used.span, message).help(meant.unwrap_or(help)));
            continue;
        };
        definition.attributes[id.0].kind = kind;
    }
}
