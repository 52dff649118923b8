//! Tells the user of a cycle: an input that has it, and the equation behind each edge.

use super::classes::{Class, Verdict};
use super::exact::{Link, Witness};
use super::useful::Useful;
use crate::fault::Faults;
use crate::model::{Grammar, Origin, ProductionId, Site, SymbolId, SymbolKind};

/// The most tokens of an example that are shown.
const MAX_TOKENS: usize = 80;

pub fn report(grammar: &Grammar, useful: &Useful, verdict: &Verdict, faults: &mut Faults) {
    if verdict.class == Class::Undecided {
        let place = grammar.layers[grammar.own_layer()].place;
        let fault = faults.warning(
            place,
            "could not decide whether this grammar is circular: the exact test ran out of budget",
        );
        fault
            .help("it is evaluated on demand, and a cycle is then an error at run time")
            .notes
            .extend(verdict.why.clone());
    }
    let mut told: Vec<Vec<(ProductionId, usize)>> = vec![];
    for witness in &verdict.witnesses {
        // A cycle that passes the same written equations as an earlier one has the same cure.
        let written =
            witness.links.iter().filter(|link| rule(grammar, link).origin == Origin::Written);
        let mut equations: Vec<_> = written.map(|link| (link.production, link.rule)).collect();
        equations.sort_unstable();
        if !told.contains(&equations) {
            told.push(equations);
            tell(grammar, useful, witness, faults);
        }
    }
}

fn rule<'a>(grammar: &'a Grammar, link: &Link) -> &'a crate::model::Rule {
    &grammar.productions[link.production].rules[link.rule]
}

fn tell(grammar: &Grammar, useful: &Useful, witness: &Witness, faults: &mut Faults) {
    let mut links: Vec<&Link> = witness
        .links
        .iter()
        .filter(|link| rule(grammar, link).origin != Origin::Plumbing)
        .collect();
    // Start at a written equation of the latest module, since that is the one to change.
    let rank = |link: &Link| grammar.equation(rule(grammar, link)).map(|equation| equation.layer);
    let Some(first) = (0..links.len()).rev().max_by_key(|&index| rank(links[index])) else {
        return;
    };
    links.rotate_left(first);
    let name = |link: &Link, slot| grammar.show_vertex(link.production, slot);
    let top = links[0];
    let own = grammar.own_layer();
    let place = grammar.blame(rank(top).unwrap_or(own), rule(grammar, top).place);
    let target = name(top, top.to);
    let production = &grammar.productions[top.production];
    let namesake = &production.occurrences[0].name;
    if links.len() == 1
        && top.from.at == 0
        && production.children().any(|(_, child)| child.name == *namesake)
    {
        let fault = faults.error(
            place,
            format!("`{target}` is defined from itself: `{namesake}` always means the left side"),
        );
        fault.help(format!("the `{namesake}` on the right needs a subscript: write `{namesake}1` in the production and where you read it"));
        return;
    }
    let fault =
        faults.error(place, format!("the grammar is circular: `{target}` depends on itself"));
    if own > 0
        && let Some(layer) = rank(top)
    {
        fault.note(format!("`{}` closes the cycle", grammar.layers[layer].name));
    }
    fault.note(format!("the cycle occurs on the input: {}", witness.input(grammar, useful)));
    if links.len() == 1 && top.from == top.to && rule(grammar, top).origin == Origin::Written {
        fault.help(format!("an attribute has one value, so its equation cannot read it; compute `{target}` from other attributes"));
        return;
    }
    for (number, link) in links.iter().enumerate() {
        let rule = rule(grammar, link);
        let generated = rule
            .origin
            .generator()
            .map_or(String::new(), |by| format!(" (by a generated {by} equation)"));
        let module = rank(link).map_or(String::new(), |layer| grammar.in_layer(layer, own));
        let from = name(link, link.from);
        let to = name(link, link.to);
        let shown = grammar.show_production(link.production);
        fault.label(
            rule.place,
            format!("{}. `{from}` flows into `{to}` in `{shown}`{module}{generated}", number + 1),
        );
    }
    fault.is_path = true;
    fault.help("break the cycle at one of the numbered equations");
}

enum Piece {
    Node(usize),
    Smallest(Site),
    /// The node on the way down to the witness, at this height above it.
    Above(usize),
}

impl Witness {
    /// The tokens of a short input that has the cycle, and whether they are all of it.
    pub fn tokens(&self, grammar: &Grammar, useful: &Useful) -> (Vec<SymbolId>, bool) {
        let top = self.nodes.len() - 1;
        let parent = |site: &Site| useful.reached[grammar.productions[site.production].lhs()];
        let above: Vec<Site> = std::iter::successors(
            useful.reached[grammar.productions[self.nodes[top].production].lhs()],
            parent,
        )
        .collect();
        let way_down = |height: usize| height.checked_sub(1).map_or(Piece::Node(top), Piece::Above);
        let mut tokens = vec![];
        let mut pending = vec![way_down(above.len())];
        for _ in 0..100 * MAX_TOKENS {
            let Some(piece) = pending.pop() else { break };
            if tokens.len() >= MAX_TOKENS {
                break;
            }
            let production = match piece {
                Piece::Node(node) => self.nodes[node].production,
                Piece::Above(height) => above[height].production,
                Piece::Smallest(site) => match useful.filler(grammar, site) {
                    Some(production) => production,
                    None => {
                        tokens.push(grammar.occurrence(site).symbol);
                        continue;
                    }
                },
            };
            let child = |at: usize| match piece {
                Piece::Node(node) if let Some(child) = self.nodes[node].children[at] => {
                    Piece::Node(child)
                }
                Piece::Above(height) if above[height].at == at => way_down(height),
                _ => Piece::Smallest(Site { production, at }),
            };
            let separated =
                grammar.group_of(production).is_some_and(|group| group.separator.is_some());
            let is_first = || !matches!(child(1), Piece::Node(earlier) if self.nodes[earlier].children.len() > 1);
            let shown = grammar.productions[production]
                .parsed()
                .rev()
                .filter(|(at, _)| !(separated && *at == 2 && is_first()));
            pending.extend(shown.map(|(at, _)| child(at)));
        }
        let whole = pending.is_empty() && tokens.len() < MAX_TOKENS;
        (tokens, whole)
    }

    /// That input as text, with an example for each token.
    pub fn input(&self, grammar: &Grammar, useful: &Useful) -> String {
        let (tokens, whole) = self.tokens(grammar, useful);
        let tokens: Vec<SymbolId> = tokens.iter().map(|token| grammar.members(token)[0]).collect();
        let spell = |&token: &SymbolId| match &grammar.symbols[token].kind {
            SymbolKind::Literal(text) => text.clone(),
            SymbolKind::Pattern(pattern, _)
                if let Ok(dfa) =
                    crate::lexer::build(&[crate::lexer::Pattern::Regex(pattern.value())]) =>
            {
                dfa.examples[0].clone()
            }
            _ => grammar.symbols[token].name.clone(),
        };
        match tokens
            .iter()
            .map(spell)
            .collect::<Vec<_>>()
            .join(if !grammar.lexis.keeps_whitespace { " " } else { "" })
        {
            text if text.is_empty() => "(empty)".into(),
            text => format!("`{}`{}", text.replace('\n', "\\n"), if whole { "" } else { " ..." }),
        }
    }
}
