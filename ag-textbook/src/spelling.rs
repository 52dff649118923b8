//! How books spell a production: its arrow, its ε, and symbols with no blanks between them.
//!
//! Plain BNF and `.sdd` files share these, so that a right side reads alike in both.

/// The arrows. None is a prefix of a later one, so the first that matches is the longest.
pub const ARROWS: [&str; 12] =
    ["-->", "->", "→", "⟶", "::=", "⩴", "–>", "—>", "−>", "➔", "➝", "\u{f0ae}"];

/// The marks that make `E'` of `E`.
pub const PRIMES: &str = "'′’″";

/// The forms of the letter ε. The last is what slides set in the Symbol font paste as.
const EPSILONS: [&str; 7] = ["ε", "ϵ", "𝜀", "𝜖", "𝛆", "𝛜", "\u{f065}"];

/// Signs that only look like ε, and names for it.
const STAND_INS: [&str; 12] = ["∈", "∊", "ɛ", "Ɛ", "ℇ", "Є", "є", "ԑ", "€", "λ", "Λ", "𝜆"];

/// The most characters in a row that are taken for terminals, so that `Name` stays a word even
/// where `N` has productions.
const MAX_RUN: usize = 2;

/// The most primes and subscripts that are tried after one capital.
const MAX_MARKS: usize = 8;

/// Whether a word means the empty string wherever it stands.
pub fn is_epsilon(word: &str) -> bool {
    word == "%empty" || EPSILONS.contains(&word)
}

/// Whether a word means the empty string if it is a whole right side. Among other symbols it may
/// be a terminal, as in `E -> id ∈ S` or `T -> λ id . T`.
pub fn is_epsilon_alone(word: &str) -> bool {
    let is_named = word == "eps" || word.eq_ignore_ascii_case("epsilon");
    is_epsilon(word) || is_named || STAND_INS.contains(&word)
}

/// Whether a character may belong to the subscript of an occurrence: `E1`, `E_1` or `E₁`.
pub fn is_subscript(c: char) -> bool {
    matches!(c, '0'..='9' | '₀'..='₉' | '_')
}

/// Cuts an unknown word into the symbols that were written without blanks, as `xxW` into `x`, `x`
/// and `W`.
///
/// Each capital must start a nonterminal. `is_nonterminal` is asked about the capital with the
/// primes and subscripts after it, longest first, so the caller decides whether `S1` is one symbol
/// or two. Every other character is a terminal, and at most two may stand in a row.
///
/// There is no cut of a word that has no nonterminal, or that is one symbol.
pub fn cut(word: &str, is_nonterminal: impl Fn(&str) -> bool) -> Option<Vec<&str>> {
    let mut symbols = vec![];
    let mut has_nonterminal = false;
    for part in parts(word, is_nonterminal)? {
        match part {
            Part::Nonterminal(name) => {
                has_nonterminal = true;
                symbols.push(name);
            }
            Part::Run(run) if run.chars().count() > MAX_RUN => return None,
            Part::Run(run) => symbols.extend(run.split_inclusive(|_| true)),
        }
    }
    (has_nonterminal && symbols.len() > 1).then_some(symbols)
}

/// A piece of an unspaced word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'w> {
    /// A capital, with its primes and its subscript.
    Nonterminal(&'w str),
    /// The other characters, up to the next capital.
    Run(&'w str),
}

/// Divides a word at its capitals as [`cut`] does, but leaves what is between them whole.
pub fn parts(word: &str, is_nonterminal: impl Fn(&str) -> bool) -> Option<Vec<Part<'_>>> {
    let mut parts = vec![];
    let mut rest = word;
    while !rest.is_empty() {
        let length = if rest.starts_with(char::is_uppercase) {
            let name = nonterminal_at(rest, &is_nonterminal)?;
            parts.push(Part::Nonterminal(name));
            name.len()
        } else {
            let run = &rest[..rest.find(char::is_uppercase).unwrap_or(rest.len())];
            if run.contains(|c| is_mark(c) && !c.is_ascii_digit()) {
                return None;
            }
            parts.push(Part::Run(run));
            run.len()
        };
        rest = &rest[length..];
    }
    Some(parts)
}

/// The longest nonterminal that is the first character of `text` with some of the marks after it.
pub fn nonterminal_at(text: &str, is_nonterminal: impl Fn(&str) -> bool) -> Option<&str> {
    let marked = text.char_indices().take_while(|&(at, c)| at == 0 || is_mark(c));
    let prefixes = marked.take(1 + MAX_MARKS).map(|(at, c)| &text[..at + c.len_utf8()]);
    prefixes.filter(|prefix| is_nonterminal(prefix)).last()
}

fn is_mark(c: char) -> bool {
    PRIMES.contains(c) || is_subscript(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spaced(word: &str) -> Option<String> {
        let nonterminals = ["S", "A", "W", "T", "E", "E'", "N", "L₁", "Б"];
        cut(word, |name| nonterminals.contains(&name)).map(|symbols| symbols.join(" "))
    }

    #[test]
    fn an_unspaced_word_is_cut() {
        let words = ["aA", "xxW", "TE'", "0S1", "aL₁b", "SS", "яБ"];
        let meant = ["a A", "x x W", "T E'", "0 S 1", "a L₁ b", "S S", "я Б"];
        assert_eq!(words.map(|word| spaced(word).unwrap()), meant);
    }

    #[test]
    fn other_words_stay_whole() {
        for word in ["", "id", "E'", "Name", "NUM", "xxxW", "T'", "A_b", "S₂"] {
            assert_eq!(spaced(word), None, "{word}");
        }
    }

    #[test]
    fn no_arrow_hides_a_later_one() {
        for (index, arrow) in ARROWS.iter().enumerate() {
            assert!(!ARROWS[index + 1..].iter().any(|later| later.starts_with(arrow)));
        }
    }
}
