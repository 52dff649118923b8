//! A `#[grammar]` spec with a grammar's productions, for its user to add equations to.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use attrgram_syntax::lr::Sym;

use crate::grammar::Grammar;

/// Words that cannot name a symbol.
const RESERVED: [&str; 3] = ["as", "root", "_"];

/// The text of a file whose spec is the module `module`.
pub fn spec(grammar: &Grammar, module: &str) -> String {
    let cfg = &grammar.cfg;
    let mut taken = HashSet::from(RESERVED.map(String::from));
    let names: Vec<String> =
        cfg.nonterminals.iter().map(|name| identifier(name, &mut taken)).collect();
    let mut rules = String::new();
    let mut previous = None;
    let by_start = cfg.rules.iter().filter(|rule| rule.lhs == cfg.start);
    for rule in by_start.chain(cfg.rules.iter().filter(|rule| rule.lhs != cfg.start)) {
        let mut counts = HashMap::from([(rule.lhs, (1, 0))]);
        for symbol in &rule.rhs {
            if let Sym::Nonterminal(id) = *symbol {
                counts.entry(id).or_insert((0, 0)).0 += 1;
            }
        }
        let mut word = |symbol: &Sym| match *symbol {
            Sym::Terminal(terminal) => format!("{:?}", grammar.texts[terminal]),
            Sym::Nonterminal(id) if counts[&id].0 == 1 => names[id].clone(),
            Sym::Nonterminal(id) => {
                let turn = counts.entry(id).and_modify(|count| count.1 += 1).or_default().1;
                let subscripted = format!("{}{turn}", names[id]);
                // A subscript cannot follow a digit, or make another symbol's name.
                let is_clear = !taken.contains(&subscripted)
                    && !names[id].ends_with(|c: char| c.is_ascii_digit());
                if is_clear { subscripted } else { format!("{}_{turn}:{}", names[id], names[id]) }
            }
        };
        let right = if rule.rhs.is_empty() {
            "%empty".into()
        } else {
            Vec::from_iter(rule.rhs.iter().map(&mut word)).join(" ")
        };
        let head = match previous.replace(rule.lhs) == Some(rule.lhs) {
            true => format!("{}  |", " ".repeat(names[rule.lhs].chars().count())),
            false => format!("{} ->", names[rule.lhs]),
        };
        let _ = writeln!(rules, "        {head} {right} {{ }}");
    }
    let start = &names[cfg.start];
    format!(
        r#"use attrgram::grammar;

#[grammar]
pub mod {module} {{
    rules! {{
        // A terminal in quotes matches its own text. For names or numbers, declare a token, and
        // write it without quotes:
        //     token num = r"[0-9]+" {{ lexval: i64 = text.parse()? }}

        // Declare an attribute, and define it between the braces of each production:
        //     syn val: i64 on {start};

{rules}    }}
}}
"#
    )
}

/// `E'` becomes `E_prime`, and `<if statement>` becomes `if_statement`.
fn identifier(name: &str, taken: &mut HashSet<String>) -> String {
    let name = name.replace(['\'', '′', '’', '″'], " prime ");
    let words = name.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("_");
    if !name.starts_with(unicode_ident::is_xid_start) {
        name.insert(0, 'N');
    }
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}
