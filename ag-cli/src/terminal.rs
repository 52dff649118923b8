//! What may be sent to a terminal.

use std::env;
use std::io::{self, IsTerminal, Write};

use attrgram_inspect::Status;

/// Writes a command's whole result to standard output.
pub fn print(result: &[u8]) -> Status {
    let mut out = io::stdout().lock();
    let written = out.write_all(result).and_then(|()| out.flush());
    Status::Fine.after_writing(written, &mut io::stderr())
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether a stream is a terminal that can show colour, to a user who has not turned it off.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// A user's text on one line, with escapes for the characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            out.extend(character.escape_default());
        } else {
            out.push(character);
        }
    }
    out
}
