//! Shows a conflict as two readings of inputs that begin alike.

use super::ambiguity::common_ending;
use super::replay::derivations;
use super::search::{Level, Search, Spine, any_stack, same_stack};
use super::sentences::Openings;
use super::split::{Mask, split};
use super::{Action, Automaton, Cfg, Conflict, Derivation, Item, Sentences, Sym, Tables};

/// The most terminals that [`Reading::input`] holds on each side of the dot.
pub const MAX_CONTEXT: usize = 60;

/// One side of a conflict.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The smallest subtree that shows the choice. For accepting, it is the start symbol as a leaf.
    pub derivation: Derivation,
    /// A short sentence, as terminals. It is whole unless [`MAX_CONTEXT`] cuts it.
    pub input: Vec<usize>,
    /// The index in `input` of the lookahead, or its length if that is the end of input.
    pub dot: usize,
    /// The rule that ends or goes on at the dot. For accepting, it is [`Cfg::accept_rule`].
    pub rule: usize,
}

/// Two readings that agree up to and including the lookahead.
#[derive(Clone, Debug)]
pub struct Example {
    /// The reading that reduces.
    pub reduce: Reading,
    /// The reading that shifts, or makes the second reduction, or accepts.
    pub other: Reading,
    /// Whether both are the same sentence. If not, the grammar may still be ambiguous.
    pub ambiguous: bool,
}

/// An example of a conflict, or `None` if only a method weaker than LR(1) has it.
pub fn explain(cfg: &Cfg, tables: &Tables, conflict: &Conflict) -> Option<Example> {
    let Automaton { cores, states } = &tables.automaton;
    let terminal = conflict.terminal;
    let sentences = &Sentences::new(cfg);
    let openings = &Openings::new(cfg, sentences, terminal);
    let search = Search { cfg, cores, states, sentences, openings, terminal };
    example_in(&search, tables, conflict.state, conflict).or_else(|| {
        // The smallest context of one side need not have the other, so look at each kind of context.
        let core = states[conflict.state].core;
        let states = &split(cfg, cores, &Mask::deciding(cfg, cores, &[(core, terminal)])).ok()?;
        let search = Search { states, ..search };
        let mut contexts = (0..states.len()).filter(|&state| states[state].core == core);
        contexts.find_map(|state| example_in(&search, tables, state, conflict))
    })
}

fn example_in(
    search: &Search,
    tables: &Tables,
    state: usize,
    conflict: &Conflict,
) -> Option<Example> {
    let (reducing, others) = sides(search, state, conflict)?;
    let mut reduce = search.run(&any_stack(search.states), state, &[reducing], None)?;
    let stack = same_stack(search.states, &reduce);
    let find =
        |items: &[Item], input: Option<&[usize]>| search.run(&stack, stack.len() - 1, items, input);
    let find_alike = |items: &[Item], model: &Spine| {
        let input = input_after(search, model, MAX_CONTEXT + 1);
        if input.len() > MAX_CONTEXT { None } else { find(items, Some(&input)) }
    };
    let (other, ambiguous) = if let Some(other) = find_alike(&others, &reduce) {
        (other, true)
    } else {
        let other = find(&others, None)?;
        let alike = find_alike(&[reducing], &other);
        let ambiguous = alike.is_some();
        reduce = alike.unwrap_or(reduce);
        (other, ambiguous)
    };
    if !ambiguous && let Some(example) = longer_ambiguity(search, tables, &reduce, &other) {
        return Some(example);
    }
    let (reduce_levels, other_levels) = levels_to_show(search, &reduce, &other, ambiguous);
    Some(Example {
        reduce: reading(search, &reduce, reduce_levels),
        other: reading(search, &other, other_levels),
        ambiguous,
    })
}

/// One sentence for both sides, where the shortest sentence of neither suits the other.
fn longer_ambiguity(
    search: &Search,
    tables: &Tables,
    reduce: &Spine,
    other: &Spine,
) -> Option<Example> {
    let Search { cfg, sentences, terminal, .. } = *search;
    let stack = stack_symbols(search, reduce);
    let mut states = vec![0];
    for &symbol in &stack {
        states.push(tables.automaton.target(*states.last()?, symbol)?);
    }
    let first_action = |spine: &Spine| {
        let item = spine.levels[0].item;
        match item.next(cfg) {
            Some(symbol) => tables.automaton.target(*states.last()?, symbol).map(Action::Shift),
            None => (item.rule != cfg.accept_rule()).then_some(Action::Reduce(item.rule)),
        }
    };
    let first = [first_action(reduce)?, first_action(other)?];
    let (ending, runs) = common_ending(cfg, tables, sentences, &states, terminal, first)?;
    let mut input = sentences.tail(cfg, &stack, MAX_CONTEXT);
    let dot = input.len();
    input.extend(&ending);
    let [reduce, other] = derivations(cfg, &stack, &ending, &runs)?
        .map(|(rule, derivation)| Reading { derivation, input: input.clone(), dot, rule });
    Some(Example { reduce, other, ambiguous: true })
}

fn stack_symbols(search: &Search, spine: &Spine) -> Vec<Sym> {
    spine.stack.iter().map(|&(state, index)| search.core(state).transitions[index].symbol).collect()
}

/// The item of the first reduction that applies in `state`, and the items that it competes with.
fn sides(search: &Search, state: usize, conflict: &Conflict) -> Option<(Item, Vec<Item>)> {
    let cfg = search.cfg;
    let core = search.core(state);
    let mut finished = core.reductions.iter().filter_map(|&(rule, slot)| {
        let involved = rule == cfg.accept_rule() || conflict.reductions.contains(&rule);
        let applies = search.states[state].lookaheads[slot].contains(conflict.terminal);
        let dot = cfg.rules.get(rule).map_or(1, |rule| rule.rhs.len());
        (involved && applies).then_some(Item { rule, dot })
    });
    let reducing = finished.next()?;
    let others = if conflict.shifts.is_empty() {
        vec![finished.next()?]
    } else {
        let items = core.items.iter().map(|&(item, _)| item);
        items.filter(|item| item.next(cfg) == Some(Sym::Terminal(conflict.terminal))).collect()
    };
    Some((reducing, others))
}

/// The first `limit` terminals after the dot.
fn input_after(search: &Search, spine: &Spine, limit: usize) -> Vec<usize> {
    let symbols: Vec<Sym> = spine.levels.iter().flat_map(|&level| search.rest(level)).collect();
    search.sentences.head(search.cfg, &symbols, limit)
}

/// What the subtree of some innermost levels covers.
#[derive(Clone, Copy, PartialEq)]
struct Extent {
    lhs: usize,
    symbols_before: usize,
    terminals_after: usize,
}

/// The subtrees of a spine that reach the lookahead, smallest first, with their numbers of levels.
fn subtrees(search: &Search, spine: &Spine) -> Vec<(usize, Extent)> {
    let least = spine.levels.iter().position(|level| level.opens).unwrap_or(0);
    let mut symbols_before = 0;
    let mut terminals_after = 0usize;
    let mut subtrees = Vec::new();
    for (index, &level) in spine.levels.iter().enumerate() {
        let Some(rule) = search.cfg.rules.get(level.item.rule) else { break };
        symbols_before += level.item.dot - usize::from(index > 0);
        let length = search.sentences.length(&search.rest(level)).unwrap_or(0);
        terminals_after = terminals_after.saturating_add(length);
        if index >= least {
            subtrees.push((index + 1, Extent { lhs: rule.lhs, symbols_before, terminals_after }));
        }
    }
    subtrees
}

/// How many levels of each reading to show, so that the two can be compared: they start at the same
/// symbol, and for an ambiguity they are two trees of one phrase.
fn levels_to_show(
    search: &Search,
    reduce: &Spine,
    other: &Spine,
    ambiguous: bool,
) -> (usize, usize) {
    let ours = subtrees(search, reduce);
    let theirs = subtrees(search, other);
    let smallest_pair = ours.iter().find_map(|(levels, a)| {
        let matches =
            |b: &Extent| if ambiguous { a == b } else { a.symbols_before == b.symbols_before };
        theirs.iter().find(|(_, b)| matches(b)).map(|(other_levels, _)| (*levels, *other_levels))
    });
    smallest_pair.unwrap_or((reduce.levels.len() - 1, other.levels.len() - 1))
}

fn reading(search: &Search, spine: &Spine, levels: usize) -> Reading {
    let mut input = search.sentences.tail(search.cfg, &stack_symbols(search, spine), MAX_CONTEXT);
    let dot = input.len();
    input.extend(input_after(search, spine, MAX_CONTEXT));
    let tree =
        spine.levels[..levels].iter().fold(None, |inner, &level| Some(node(search, level, inner)));
    let derivation = tree.unwrap_or(Derivation::Leaf(Sym::Nonterminal(search.cfg.start)));
    Reading { derivation, input, dot, rule: spine.levels[0].item.rule }
}

/// The node of one level around the tree of those inside it, expanded to show the lookahead.
fn node(search: &Search, Level { item, opens }: Level, inner: Option<Derivation>) -> Derivation {
    let cfg = search.cfg;
    let leaves = |rule: usize| cfg.rules[rule].rhs.iter().copied().map(Derivation::Leaf).collect();
    let mut children: Vec<Derivation> = leaves(item.rule);
    if opens && let Some(opening) = search.openings.of(search.sentences, item.rest(cfg)) {
        let at = item.dot + opening.position;
        let mut tree = Derivation::Leaf(Sym::Terminal(search.terminal));
        let descent = search.openings.descent(cfg, cfg.rules[item.rule].rhs[at]);
        for (rule, position) in descent.into_iter().rev() {
            let mut children: Vec<Derivation> = leaves(rule);
            children[position] = tree;
            tree = Derivation::Node { rule, children };
        }
        children[at] = tree;
    }
    match inner {
        Some(inner) => children[item.dot - 1] = inner,
        None => children.insert(item.dot, Derivation::Dot),
    }
    Derivation::Node { rule: item.rule, children }
}
