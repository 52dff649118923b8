//! What a name is made of, and the names that mean something by themselves.

use crate::definition::AttributeKind;

/// The most characters in a name.
pub const MAX_NAME: usize = 100;

pub const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

pub fn is_name(c: char) -> bool {
    // Marks belong to the letter before them. A middle dot multiplies.
    (unicode_ident::is_xid_continue(c) || c.is_alphanumeric()) && c != '·'
}

/// The ordinary digit for a lowered or a raised one.
pub fn small_digit(c: char) -> Option<char> {
    let value = SUBSCRIPTS.chars().chain(SUPERSCRIPTS.chars()).position(|digit| digit == c)?;
    char::from_digit(value as u32 % 10, 10)
}

/// The name of an occurrence, taken apart. `T₁'`, `T_1'` and `T'1` have the same parts.
pub struct Name {
    pub base: String,
    pub primes: usize,
    pub subscript: String,
    /// Whether the subscript is more than digits at the end of a word, which may belong to the word.
    pub is_lowered: bool,
}

impl Name {
    pub fn new(word: &str) -> Name {
        let primes = word.matches('\'').count();
        let word = word.replace('\'', "");
        let end = match word.find('>') {
            Some(bracket) if word.starts_with('<') => bracket + 1,
            _ if word.ends_with(|c| small_digit(c).is_some()) => {
                word.trim_end_matches(|c| small_digit(c).is_some()).len()
            }
            _ => word.trim_end_matches(|c: char| c.is_ascii_digit()).len(),
        };
        let (base, marks) = word.split_at(end);
        let base = base.strip_suffix('_').unwrap_or(base);
        if marks.is_empty() || !base.starts_with(|c| is_letter(c) || c == '<') {
            return Name { base: word, primes, subscript: String::new(), is_lowered: false };
        }
        let digits = marks.chars().map(|c| small_digit(c).unwrap_or(c));
        let subscript: String = digits.filter(char::is_ascii_digit).collect();
        let is_lowered = word[base.len()..] != subscript;
        Name { base: base.into(), primes, subscript, is_lowered }
    }

    /// In the clean spelling: `T'1`, `<expr>[2]`.
    pub fn whole(&self) -> String {
        with_subscript(&self.stem(), &self.subscript)
    }

    /// Without its subscript.
    pub fn stem(&self) -> String {
        self.with_primes(self.primes)
    }

    /// The symbols that it may be an occurrence of, the likeliest first: `E'` and `E` for `E'1`.
    pub fn stems(&self) -> impl Iterator<Item = String> {
        (self.primes.saturating_sub(3)..=self.primes).rev().map(|primes| self.with_primes(primes))
    }

    fn with_primes(&self, primes: usize) -> String {
        // A symbol's own digits come after its primes, as a subscript does.
        let (letters, digits) =
            self.base.split_at(self.base.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        format!("{letters}{}{digits}", "'".repeat(primes))
    }

    /// Whether it is one capital, as the nonterminals of most exercises are.
    pub fn is_capital(&self) -> bool {
        self.base.chars().count() == 1 && self.base.starts_with(char::is_uppercase)
    }
}

/// The clean spelling of a symbol with a subscript.
pub fn with_subscript(symbol: &str, subscript: &str) -> String {
    if subscript.is_empty() {
        symbol.into()
    } else if symbol.starts_with('<') {
        format!("{symbol}[{subscript}]")
    } else if symbol.ends_with(|c: char| c.is_ascii_digit()) {
        format!("{symbol}_{subscript}")
    } else {
        format!("{symbol}{subscript}")
    }
}

/// The terminals that match what their names say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Identifier,
    Number,
    Digit,
    Letter,
}

pub fn class_of(terminal: &str) -> Option<Class> {
    match &*terminal.to_ascii_lowercase() {
        "id" | "identifier" => Some(Class::Identifier),
        "num" | "number" => Some(Class::Number),
        "digit" => Some(Class::Digit),
        "letter" => Some(Class::Letter),
        _ => None,
    }
}

pub const NUMBER_ATTRIBUTES: [&str; 3] = ["lexval", "val", "value"];
pub const TEXT_ATTRIBUTES: [&str; 8] =
    ["entry", "lexeme", "name", "place", "addr", "op", "text", "string"];

/// What an attribute gives on a terminal, if every terminal has it.
pub fn lexical(attribute: &str) -> Option<AttributeKind> {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(attribute));
    if is_among(&NUMBER_ATTRIBUTES) {
        Some(AttributeKind::Number)
    } else {
        is_among(&TEXT_ATTRIBUTES).then_some(AttributeKind::Text)
    }
}

/// Whether one name may be a slip of the hand for the other.
pub fn is_slip(typed: &str, meant: &str) -> bool {
    if typed == meant || typed.len().abs_diff(meant.len()) > 4 {
        return false;
    }
    let letters = |name: &str| {
        let mut letters: Vec<char> = name.chars().filter(|c| !c.is_numeric()).collect();
        letters.sort_unstable();
        letters
    };
    let length = typed.chars().count().max(meant.chars().count());
    // Short names are all alike, and so are numbered ones.
    let is_telling = match length {
        0..=2 => false,
        3 => letters(typed) == letters(meant),
        _ => true,
    } && typed.trim_end_matches(char::is_numeric)
        != meant.trim_end_matches(char::is_numeric);
    (length > 1 && typed.eq_ignore_ascii_case(meant))
        || (is_telling && strsim::osa_distance(typed, meant) == 1)
}
