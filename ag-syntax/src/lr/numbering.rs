//! Numbers states as textbooks do, so that a table can be compared with a printed one.

use super::{Action, Cfg, Dialect, Tables};

impl Tables {
    /// The same tables, with the states in the order in which they are found: breadth first, and
    /// from each state in the order of its items.
    ///
    /// Bison drops the states that precedence cuts off. In its dialect they come last, have no
    /// conflicts, and are not in [`Tables::state_count`].
    pub fn in_textbook_order(mut self, cfg: &Cfg) -> Tables {
        let mut order = vec![0];
        let mut numbers = vec![None; self.actions.len()];
        numbers[0] = Some(0);
        let mut done = 0;
        while let Some(&state) = order.get(done) {
            let targets =
                std::collections::HashMap::<_, _>::from_iter(self.automaton.transitions(state));
            for symbol in self.automaton.items(state).filter_map(|(item, _)| item.next(cfg)) {
                numbers[targets[&symbol]].get_or_insert_with(|| {
                    order.push(targets[&symbol]);
                    order.len() - 1
                });
            }
            done += 1;
        }
        if cfg.precedence.dialect == (Dialect::Bison { keeps_states: false }) {
            let is_entered = self.entered_states();
            order.sort_by_key(|&state| !is_entered[state]);
            order.iter().enumerate().for_each(|(number, &state)| numbers[state] = Some(number));
            self.conflicts.retain(|conflict| is_entered[conflict.state]);
            self.cut_off = is_entered.iter().filter(|&&is_entered| !is_entered).count();
        }
        let renumber =
            |state: &mut usize| *state = numbers[*state].expect("every state is reached");
        for action in self.actions.iter_mut().flatten() {
            if let Action::Shift(state) = action {
                renumber(state);
            }
        }
        self.gotos.iter_mut().flatten().for_each(|(_, state)| renumber(state));
        self.automaton.states.iter_mut().flat_map(|state| &mut state.targets).for_each(renumber);
        self.conflicts.iter_mut().for_each(|conflict| renumber(&mut conflict.state));
        self.conflicts.sort_by_key(|conflict| conflict.state);
        self.actions = order.iter().map(|&old| std::mem::take(&mut self.actions[old])).collect();
        self.gotos = order.iter().map(|&old| std::mem::take(&mut self.gotos[old])).collect();
        self.automaton.states =
            order.iter().map(|&old| self.automaton.states[old].clone()).collect();
        self
    }
}
