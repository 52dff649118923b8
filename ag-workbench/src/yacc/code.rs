//! Steps over code in C, C++, Java or D. A brace in a string, a character or a comment does not count.

/// The longest character constant that is looked for, in bytes.
const MAX_CHARACTER: usize = 16;

/// What comments look like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// C, C++ and Java.
    C,
    /// It also has `/+ +/`, which nests.
    D,
}

/// The length of the `{ ... }` that starts a text, if it is closed.
pub fn braces(text: &str, language: Language) -> Option<usize> {
    let text = text.as_bytes();
    let mut depth = 0_usize;
    let mut at = 0;
    loop {
        match text[at..] {
            [] => return None,
            [b'{', ..] | [b'<', b'%', ..] => depth += 1,
            [b'}', ..] if depth == 1 => return Some(at + 1),
            [b'}', ..] | [b'%', b'>', ..] if depth > 1 => depth -= 1,
            _ => {}
        }
        at += piece(&text[at..], language)?;
    }
}

/// The length of the `%{ ... %}` that starts a text, if it is closed.
pub fn prologue(text: &str, language: Language) -> Option<usize> {
    let text = text.as_bytes();
    let mut at = 2;
    while !text[at..].starts_with(b"%}") {
        at += piece(&text[at..], language)?;
    }
    Some(at + 2)
}

/// The length of the comment, literal, word or sign that starts a text. `None` if it has no end.
fn piece(text: &[u8], language: Language) -> Option<usize> {
    match text {
        [] => None,
        [b'/', b'*', ..] => after(text, 2, b"*/"),
        [b'/', b'/', ..] => Some(closed_or_line(text, b'\n')),
        [b'/', b'+', ..] if language == Language::D => nested_comment(text),
        [b'r', b'"', ..] if language == Language::D => after(text, 2, b"\""),
        [b'"', b'"', b'"', b'\r' | b'\n', ..] => text_block(text),
        [b'"', ..] => Some(closed_or_line(text, b'"')),
        [b'`', ..] => after(text, 1, b"`").or(Some(1)),
        [b'\'', ..] => Some(character(text)),
        [b'<', b'<', ..] => Some(2),
        [b'0'..=b'9', ..] => Some(number(text)),
        [first, ..] if is_word(first) => {
            let length = text.iter().take_while(|byte| is_word(byte)).count();
            let is_raw = matches!(&text[..length], b"R" | b"LR" | b"uR" | b"UR" | b"u8R");
            match raw_closer(&text[length..]).filter(|_| is_raw) {
                Some(closer) => after(text, length + closer.len(), &closer),
                None => Some(length),
            }
        }
        _ => Some(1),
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// Where the first `closer` from `start` on ends.
fn after(text: &[u8], start: usize, closer: &[u8]) -> Option<usize> {
    let found = text[start..].windows(closer.len()).position(|window| window == closer)?;
    Some(start + found + closer.len())
}

/// Up to and with `closer`, or else the end of the line. A backslash hides either.
fn closed_or_line(text: &[u8], closer: u8) -> usize {
    let mut at = 1;
    loop {
        at += match text[at..] {
            [] => return at,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            [byte, ..] if byte == closer || byte == b'\n' => return at + 1,
            _ => 1,
        };
    }
}

/// An apostrophe that nothing closes, as in `#error can't`, stands for itself.
fn character(text: &[u8]) -> usize {
    let length = closed_or_line(&text[..text.len().min(MAX_CHARACTER)], b'\'');
    if text[length - 1] == b'\'' { length } else { 1 }
}

/// C++ allows `1'000`.
fn number(text: &[u8]) -> usize {
    let goes_on = |&at: &usize| match &text[at..] {
        [b'\'', next, ..] => next.is_ascii_hexdigit(),
        rest => rest.first().is_some_and(is_word),
    };
    (0..).take_while(goes_on).count()
}

/// For C++'s `"tag(`, the `)tag"` that ends the string.
fn raw_closer(text: &[u8]) -> Option<Vec<u8>> {
    let inside = text.strip_prefix(b"\"")?;
    let length = inside.iter().take(17).position(|&byte| byte == b'(')?;
    Some([b")", &inside[..length], b"\""].concat())
}

/// Java's string between three quotes.
fn text_block(text: &[u8]) -> Option<usize> {
    let mut at = 3;
    while !text.get(at..)?.starts_with(b"\"\"\"") {
        at += if text.get(at) == Some(&b'\\') { 2 } else { 1 };
    }
    Some(at + 3)
}

fn nested_comment(text: &[u8]) -> Option<usize> {
    let mut depth = 1_usize;
    let mut at = 2;
    while depth > 0 {
        (depth, at) = match text.get(at..at + 2)? {
            b"/+" => (depth + 1, at + 2),
            b"+/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}
