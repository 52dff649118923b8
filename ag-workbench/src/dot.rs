//! Makes any text fit for a quoted label in Graphviz's DOT language.

use attrgram_engine::__private::printable;

/// Graphviz refuses a string that goes on for 16 KiB without a backslash.
const LONGEST_RUN: usize = 2000;

/// The inside of a quoted label, with its line breaks kept.
pub fn escaped(text: &str) -> String {
    let lines = Vec::from_iter(text.split('\n').map(escaped_line));
    lines.join(r"\n")
}

/// Graphviz acts on backslashes and HTML entities, and copies other characters into its SVG.
fn escaped_line(line: &str) -> String {
    let mut out = String::new();
    for (count, character) in (1..).zip(printable(line).chars()) {
        match character {
            '\\' | '"' => out.extend(['\\', character]),
            '&' => out.push_str("&amp;"),
            // Besides control characters, these are all that XML cannot hold.
            '\u{fffe}' | '\u{ffff}' => out += &format!("\\{}", character.escape_unicode()),
            _ => out.push(character),
        }
        if count % LONGEST_RUN == 0 {
            out.push_str("\\\n");
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_is_left_that_xml_refuses() {
        let is_xml = |c| matches!(c, '\n' | ' '..='\u{fffd}' | '\u{10000}'..);
        assert!(escaped(&String::from_iter('\0'..=char::MAX)).chars().all(is_xml));
        assert_eq!(escaped("\0\u{ffff}\n\"\\&é"), r#"\\u{0}\\u{ffff}\n\"\\&amp;é"#);
    }

    #[test]
    fn a_long_label_is_continued_on_further_lines() {
        let text = "🦀".repeat(10_000);
        let label = escaped(&text);
        assert!(label.lines().all(|line| line.len() < 16_000));
        assert_eq!(label.replace("\\\n", ""), text);
    }
}
