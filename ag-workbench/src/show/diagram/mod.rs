//! An LR automaton as a drawing: layers from left to right, by distance from the start.
//!
//! `graph` makes the layers, `layout` orders each with the help of `heights` and `channels`, and
//! `paint` turns the result into shapes.

mod channels;
mod graph;
mod heights;
mod layout;
mod paint;

use attrgram_engine::__private::internals::drawing::Drawing;
use attrgram_engine::__private::printable;
use attrgram_syntax::lr::Tables;

use super::automaton;
use crate::class::Class;
use crate::failure::Failure;
use crate::grammar::Grammar;
use graph::Graph;
use heights::Sizes;
use layout::Layout;
use paint::{Painter, State};

/// Nobody could read a larger automaton, and its layout would be slow.
const MAX_STATES: usize = 300;
const MAX_EDGES: usize = 3000;
/// An item goes on in another line after this many characters.
const COLUMNS: usize = 60;

pub fn draw(grammar: &Grammar, tables: &Tables, class: Class) -> Result<Drawing, Failure> {
    let count = tables.state_count();
    let mut transitions = vec![];
    let mut labels = vec![];
    for from in 0..count {
        for (symbol, to) in tables.automaton.transitions(from).filter(|&(_, to)| to < count) {
            transitions.push((from, to));
            labels.push(printable(grammar.name(symbol)));
        }
    }
    if count > MAX_STATES || labels.len() > MAX_EDGES {
        return Err(Failure::bad_input(format!(
            "the automaton has {count} states and {} edges, and a picture holds at most {MAX_STATES} and {MAX_EDGES}\n\
             use `--format dot`, or `--format text`",
            labels.len()
        )));
    }
    let states = Vec::from_iter((0..count).map(|id| state(grammar, tables, class, id)));
    let graph = Graph::new(count, &transitions);
    let sizes =
        Sizes::new(&graph, &Vec::from_iter(states.iter().map(|state| 1 + state.lines.len())));
    let layout = Layout::search(&graph, &sizes);
    Ok(Painter::new(&graph, &sizes, &layout, &states, &labels).paint())
}

fn state(grammar: &Grammar, tables: &Tables, class: Class, id: usize) -> State {
    let mut lines = vec![];
    let mut kernel = 0;
    for (index, (item, lookaheads)) in
        automaton::items(grammar, tables, class, id).iter().enumerate()
    {
        let mut text = item.replacen(" -> ", " → ", 1);
        if !lookaheads.is_empty() {
            text += &format!(",  {}", lookaheads.join(" "));
        }
        lines.extend(wrapped(&printable(&text)));
        if index < tables.automaton.kernel_len(id) {
            kernel = lines.len();
        }
    }
    let has_conflict = tables.conflicts.iter().any(|conflict| conflict.state == id);
    State { lines, kernel, has_conflict }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        let line = lines.last_mut().expect("there is a first line");
        if line.is_empty() || line.chars().count() + word.chars().count() <= COLUMNS {
            line.push_str(word);
        } else {
            lines.push(format!("    {word}"));
        }
    }
    lines
}
