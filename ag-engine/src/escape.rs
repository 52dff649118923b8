//! Writers that make any text fit for one line of a terminal, for a JSON string, or for XML.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::fmt::{self, Write};

/// How many characters of a token a message shows.
const QUOTED_LIMIT: usize = 40;

/// Whether a character could break a line, command a terminal or reorder the text around it.
pub fn is_disruptive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes disruptive characters as Rust does. Backslashes pass, so escaping twice does no harm.
pub struct OneLine<W: Write>(pub W);

impl<W: Write> Write for OneLine<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write_escaped(&mut self.0, text, is_disruptive, |out, c| {
            write!(out, "{}", c.escape_default())
        })
    }
}

/// A user's text on one line, with escapes for the characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    let mut line = OneLine(String::new());
    line.write_str(text).expect("a string takes any text");
    line.0
}

/// Writes the inside of a JSON string, leaving no disruptive character raw.
pub struct Json<W>(pub W);

impl<W: Write> Write for Json<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_special = |c| matches!(c, '"' | '\\') || is_disruptive(c);
        write_escaped(&mut self.0, text, is_special, |out, c| match c {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", c.escape_default()),
            _ => write!(out, "\\u{:04x}", u32::from(c)),
        })
    }
}

/// Displays as a JSON string.
pub struct JsonString<'a>(pub &'a str);

impl fmt::Display for JsonString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        Json(&mut *f).write_str(self.0)?;
        f.write_char('"')
    }
}

/// Displays a text without control characters as XML character data.
pub struct Xml<'a>(pub &'a str);

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            // XML has no way to hold these two.
            '\u{fffe}' | '\u{ffff}' => write!(f, "{}", c.escape_unicode()),
            _ => f.write_char(c),
        })
    }
}

/// Passes runs of ordinary characters on whole, and each special one to `escape`.
fn write_escaped<W: Write>(
    out: &mut W,
    text: &str,
    is_special: impl Fn(char) -> bool,
    escape: impl Fn(&mut W, char) -> fmt::Result,
) -> fmt::Result {
    let mut written = 0;
    for (offset, c) in text.char_indices() {
        if is_special(c) {
            out.write_str(&text[written..offset])?;
            escape(out, c)?;
            written = offset + c.len_utf8();
        }
    }
    out.write_str(&text[written..])
}

/// Writes what `write` does as one escaped line. Past the limit, stops it and adds `…`.
///
/// Characters are counted before they are escaped, so an escape is never split.
pub fn cut(
    out: &mut dyn Write,
    limit_in_chars: usize,
    write: impl FnOnce(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let mut limited = Limited { out: OneLine(&mut *out), room: limit_in_chars, overflowed: false };
    let result = write(&mut limited);
    if limited.overflowed { out.write_char('…') } else { result }
}

/// Fails once it is out of room, which is the only way to stop a `Display` part way.
struct Limited<W> {
    out: W,
    room: usize,
    overflowed: bool,
}

impl<W: Write> Write for Limited<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = first_chars(text, self.room);
        self.out.write_str(fits)?;
        self.room -= fits.chars().count();
        self.overflowed |= fits.len() < text.len();
        if self.overflowed { Err(fmt::Error) } else { Ok(()) }
    }
}

fn first_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// Whether a text is one character that shows as a blank or not at all, such as a no-break space.
fn is_invisible(text: &str) -> bool {
    let has_no_width =
        |c| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    text.parse().is_ok_and(|c: char| c != ' ' && (c.is_whitespace() || has_no_width(c)))
}

/// A token's text for a message: in double quotes, escaped and cut.
///
/// `{:?}` would escape combining marks too, and so garble Hindi or Thai.
pub fn quoted(text: &str) -> String {
    let shown = first_chars(text, QUOTED_LIMIT);
    let mut out = String::from('"');
    for c in shown.chars() {
        if matches!(c, '"' | '\\') || is_disruptive(c) || is_invisible(text) {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    if shown.len() < text.len() {
        out.push('…');
    }
    out.push('"');
    out
}

/// A text in backquotes, cut short as [`quoted`] does, and at its first line end.
pub fn ticked(text: &str) -> String {
    if is_invisible(text) {
        return format!("`{}`", text.escape_default());
    }
    let shown = first_chars(text.lines().next().unwrap_or(text), QUOTED_LIMIT);
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(shown))
}

/// Names for a message: each once, in alphabetical order.
pub fn name_list<S: Borrow<str> + Ord>(names: impl IntoIterator<Item = S>) -> String {
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    if names.is_empty() { "(none)".to_owned() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut_at(limit: usize, text: &str) -> String {
        let mut out = String::new();
        cut(&mut out, limit, |out| out.write_str(text)).unwrap();
        out
    }

    #[test]
    fn one_line_escapes_only_what_disrupts() {
        let mut out = OneLine(String::new());
        out.write_str("é\\\"\r\n\t\x1b\x7f\u{9b}\u{2028}\u{202e}\u{2066}.").unwrap();
        assert_eq!(out.0, r#"é\"\r\n\t\u{1b}\u{7f}\u{9b}\u{2028}\u{202e}\u{2066}."#);
    }

    #[test]
    fn json_uses_its_own_escapes() {
        let mut out = Json(String::new());
        out.write_str("é'\\\"\n\0\x7f\u{9b}🦀").unwrap();
        assert_eq!(out.0, r#"é'\\\"\n\u0000\u007f\u009b🦀"#);
    }

    #[test]
    fn cut_marks_only_what_it_shortens() {
        assert_eq!(cut_at(3, "aé\n"), r"aé\n");
        assert_eq!(cut_at(3, "aé\nb"), r"aé\n…");
        assert_eq!(cut_at(0, ""), "");
    }

    #[test]
    fn cut_stops_an_endless_value() {
        let mut out = String::new();
        cut(&mut out, 5, |out| (0u64..).try_for_each(|n| write!(out, "{n},"))).unwrap();
        assert_eq!(out, "0,1,2…");
    }

    #[test]
    fn cut_passes_on_a_real_failure() {
        assert!(cut(&mut String::new(), 5, |_| Err(fmt::Error)).is_err());
    }

    #[test]
    fn quoted_text_stays_readable() {
        assert_eq!(quoted("नमस्ते e\u{301}"), "\"नमस्ते e\u{301}\"");
        assert_eq!(quoted("'\"\\\n"), r#""'\"\\\n""#);
        assert_eq!(quoted(&"é".repeat(41)), format!("\"{}…\"", "é".repeat(40)));
    }
}
