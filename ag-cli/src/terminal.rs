//! When to use colour.

use std::env;
use std::io::IsTerminal;

/// Whether a stream is a terminal that can show colour, to a user who has not turned it off.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
