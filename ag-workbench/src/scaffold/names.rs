//! What a spec calls each symbol of a grammar.

use std::collections::HashSet;

use super::outline::Outline;
use crate::grammar::Origin;

/// Words that cannot name a symbol, or that become `self_` and the like in generated code.
const RESERVED: [&str; 7] = ["as", "root", "_", "self", "Self", "super", "crate"];

/// The word for each symbol. No two are alike.
pub struct Names {
    pub nonterminals: Vec<String>,
    /// A token's name, a literal in quotes, or `%error`.
    pub terminals: Vec<String>,
    pub taken: HashSet<String>,
}

impl Names {
    pub fn new(outline: &Outline) -> Names {
        let grammar = outline.grammar;
        let taken = HashSet::from(RESERVED.map(String::from));
        let mut names = Names { nonterminals: Vec::new(), terminals: Vec::new(), taken };
        for name in &grammar.cfg.nonterminals {
            let name = names.fresh(name);
            names.nonterminals.push(name);
        }
        let mut class_count = 0;
        for (terminal, text) in grammar.texts.iter().enumerate() {
            let word = match (&grammar.origin, &grammar.patterns[terminal]) {
                (Origin::Yacc { error, .. }, _) if *error == Some(terminal) => "%error".into(),
                (Origin::Ebnf { classes, .. }, _) if classes.contains(&terminal) => {
                    class_count += 1;
                    names.fresh(&format!("chars_{class_count}"))
                }
                (_, Some(_)) => names.fresh(text),
                (_, None) => format!("{text:?}"),
            };
            names.terminals.push(word);
        }
        names
    }

    /// An identifier that is like `wanted`, and that nothing else has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let mut name = identifier(wanted);
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

/// `E'` becomes `E_prime`, `<if statement>` becomes `if_statement`, and yacc's `$@1` `action_1`.
pub fn identifier(name: &str) -> String {
    let name = name.replace(['\'', '′', '’', '″'], " prime ").replace("$@", "action ");
    let words = name.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("_");
    if !name.starts_with(unicode_ident::is_xid_start) {
        name.insert(0, 'N');
    }
    name
}
