//! What stands on a line before its production or its rule: a number, a bullet or a label.

use crate::read::names::{MAX_NAME, is_letter, is_name};
use crate::spelling::ARROWS;

/// The words of a header row.
const HEADINGS: [&str; 15] = [
    "production",
    "semantic",
    "rule",
    "action",
    "grammar",
    "syntax",
    "syntactic",
    "translation",
    "attribute",
    "equation",
    "function",
    "no",
    "sl",
    "sr",
    "",
];

/// The words that give a line away as a rule.
const KEYWORDS: [&str; 13] = [
    "if", "then", "else", "and", "or", "not", "div", "mod", "new", "print", "begin", "end", "endif",
];

/// The left side that starts a line, and what follows its arrow.
pub fn head(line: &str) -> Option<(&str, &str)> {
    let (at, after) = line.char_indices().take(4 * MAX_NAME).find_map(|(at, _)| {
        ARROWS.iter().find_map(|arrow| line[at..].strip_prefix(arrow)).map(|after| (at, after))
    })?;
    let left = line[..at].trim_end();
    let is_part = |c| is_name(c) || c == '\'' || c == '-';
    let is_left_side = match left.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
        Some((name, marks)) => {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| is_part(c) || c == ' ')
                && marks.chars().all(|c| c.is_numeric() || "'_[]".contains(c))
        }
        None => left.starts_with(is_letter) && left.chars().all(is_part) && !left.ends_with('-'),
    };
    is_left_side.then_some((left, after))
}

/// What follows the labels of a line, and whether words were among them.
pub fn without_labels(line: &str) -> (&str, bool) {
    let mut rest = line;
    let mut has_words = false;
    for _ in 0..3 {
        if head(rest).is_some() {
            break;
        } else if let Some(after) = after_label(rest) {
            (rest, has_words) = (after, true);
        } else if let Some(after) = after_bullet(rest).or_else(|| after_number(rest)) {
            rest = after;
        }
    }
    (rest, has_words)
}

/// After `Semantic rule:`. The word `Predicate:` or `Condition:` is a part of its rule.
pub fn after_label(line: &str) -> Option<&str> {
    let colon = line.bytes().take(60).position(|byte| byte == b':')?;
    let (label, after) = (&line[..colon], &line[colon + 1..]);
    let is_word = |word: &str| {
        let is_number = word.chars().all(|c| c.is_ascii_digit() || c == '.');
        is_number || word.trim_matches(['(', ')', '.']).chars().all(|c| is_name(c) || c == '-')
    };
    let first = label.split_whitespace().next()?;
    let last = label.split_whitespace().next_back()?;
    let is_label = label.starts_with(char::is_alphabetic)
        && label.split_whitespace().all(is_word)
        && !after.starts_with(['=', ':'])
        && !KEYWORDS.contains(&&*first.to_lowercase())
        && (label.ends_with(last) || is_header(first) || head(after.trim_start()).is_some());
    if ["predicate", "condition"].contains(&last.to_lowercase().trim_end_matches('s')) {
        let start = label.trim_end().len() - last.len();
        return (is_label && start > 0).then(|| &line[start..]);
    }
    is_label.then(|| after.trim_start())
}

fn after_bullet(line: &str) -> Option<&str> {
    if let Some(after) = line.strip_prefix(['•', '◦', '▪', '●', '■', '\u{f0b7}', '\u{f0a7}'])
    {
        return Some(after.trim_start());
    }
    // These are operators too.
    let after = line.strip_prefix(['-', '*', '>'])?.trim_start();
    let is_labelled =
        after_label(after).is_some_and(|rest| head(rest).is_some() || rest.contains('='));
    (head(after).is_some() || is_labelled).then_some(after)
}

/// After `1)`, `1.`, `(1)`, `(iv)` or `1`.
fn after_number(line: &str) -> Option<&str> {
    let opened = line.strip_prefix(['(', '[']).unwrap_or(line);
    let length = opened.bytes().take(6).take_while(u8::is_ascii_alphanumeric).count();
    let (number, rest) = opened.split_at(length);
    let closed = rest.strip_prefix(['.', ')', ']', ':']);
    let after = closed.unwrap_or(rest).trim_start();
    let is_digits = number.parse::<u32>().is_ok();
    if head(after).is_some() {
        return (is_digits || (length > 0 && closed.is_some())).then_some(after);
    }
    let is_rule =
        after.starts_with(|c| is_letter(c) || c == '<') && after.contains(['=', '←', '(']);
    let is_row = after.starts_with('|') && !after.starts_with("||");
    let is_apart = closed.is_some_and(|rest| rest.starts_with([' ', '\t']));
    let is_numbered = is_row || after_label(after).is_some() || (is_rule && !is_keyword_led(after));
    (is_digits && is_apart && is_numbered).then_some(after)
}

/// Whether a text goes on with a condition, as `then x = 1` does after the `2)` that ends one.
fn is_keyword_led(text: &str) -> bool {
    text.split(|c| !is_name(c))
        .next()
        .is_some_and(|word| word != "if" && word != "print" && KEYWORDS.contains(&word))
}

/// `PRODUCTION    SEMANTIC RULES`
pub fn is_header(line: &str) -> bool {
    let mut words = line.split([' ', '\t', '|', '.', '/', '#']);
    line.contains(char::is_alphabetic)
        && words.all(|word| HEADINGS.contains(&word.to_lowercase().trim_end_matches('s')))
}

/// `Figure 5.1: ...`, or a line that is drawn across the page.
pub fn is_decoration(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_caption = matches!(words.next(), Some("Figure" | "Fig." | "Table" | "FIGURE" | "TABLE"))
        && words.next().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let is_drawn = line.chars().all(|c| "-=_─━═—┼+* \t".contains(c));
    is_caption || line == "%%" || (is_drawn && line.chars().filter(|&c| c != ' ').count() >= 3)
}

/// Whether a line is a sentence: it has three plain words in a row, and nothing that a rule has.
pub fn is_prose(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let is_word = |word: &str| {
        let word = word.trim_end_matches([',', '.', '?', ':', '!']);
        !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '-')
    };
    let mut run = 0;
    let unquoted = line.split(['"', '(']).next().unwrap_or_default();
    let has_run = unquoted.split(" '").next().unwrap_or_default().split_whitespace().any(|word| {
        let is_plain = is_word(word) && !word.ends_with(char::is_uppercase);
        run = if is_plain && !KEYWORDS.contains(&word) { run + 1 } else { 0 };
        run == 3
    });
    has_run && is_word(first) && !KEYWORDS.contains(&first) && !line.contains(['{', '}'])
}
