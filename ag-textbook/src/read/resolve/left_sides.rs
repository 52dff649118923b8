//! Tells a left side with a subscript from a symbol whose name ends in a digit.
//!
//! ```text
//! E1 → E2 + T      `E2` has no productions, so both are `E`
//! S1 → a S2        `S2` has one, so each is a symbol of its own
//! S2 → b
//! ```

use std::collections::{HashMap, HashSet};

use crate::Fault;
use crate::read::faults::{Faults, shown};
use crate::read::layout::Alternative;
use crate::read::names::Name;
use crate::spelling;

/// For the clean spelling of each left side, its symbol.
pub fn symbols(alternatives: &[Alternative], faults: &mut Faults) -> HashMap<String, String> {
    let lefts: Vec<Name> = alternatives.iter().map(|it| Name::new(&it.left.text)).collect();
    let mut symbols: HashMap<String, String> =
        lefts.iter().map(|name| (name.whole(), name.whole())).collect();
    let subscripted =
        || alternatives.iter().zip(&lefts).filter(|(_, left)| !left.subscript.is_empty());
    // The second round finds the `E0` of `E0 → E1 + T`, where `E1 → E2 * T` is there too.
    for _ in 0..2 {
        for (alternative, left) in subscripted() {
            let is_partner = |right: Name| {
                right.stem() == left.stem()
                    && ![&left.subscript, ""].contains(&&*right.subscript)
                    && symbols.get(&right.whole()).is_none_or(|symbol| *symbol == left.stem())
            };
            if names(alternative).any(is_partner) {
                symbols.insert(left.whole(), left.stem());
            }
        }
    }
    let used: HashSet<String> =
        alternatives.iter().flat_map(names).map(|name| name.whole()).collect();
    for (alternative, left) in subscripted() {
        let (whole, stem) = (left.whole(), left.stem());
        let is_alone = symbols[&whole] == whole && !used.contains(&whole);
        if is_alone
            && alternative.right.len() > 2
            && names(alternative).any(|name| name.whole() == stem)
        {
            let message =
                format!("{} is a symbol of its own here, and not {}", shown(&whole), shown(&stem));
            let help = format!(
                "if they are one symbol, write {} on the left and {} on the right",
                shown(&stem),
                shown(&whole)
            );
            faults.push(Fault::warning(alternative.left.span, message).help(help));
        }
    }
    symbols
}

/// The names on a right side, with those in its unspaced words.
fn names(alternative: &Alternative) -> impl Iterator<Item = Name> {
    let words = alternative.right.iter().filter(|word| !word.is_quoted).map(|word| &*word.text);
    words
        .flat_map(|word| spelling::cut(word, |_| true).into_iter().flatten().chain([word]))
        .map(Name::new)
}
