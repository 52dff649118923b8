//! The parts of Lua's tokens that are easier in Rust than in a pattern.

/// The greatest value of a `\u{...}`.
const MAX_CODE: u32 = (1 << 31) - 1;

/// Finds the `]==]` for an opener such as `[==[` or `--[==[`, and gives the length up to its end.
pub fn long_bracket(opener: &str, rest: &str) -> Result<Option<usize>, String> {
    let level = opener.trim_start_matches('-').trim_matches('[');
    for (bracket, _) in rest.match_indices(']') {
        let after_level = rest[bracket + 1..].strip_prefix(level);
        if let Some(after) = after_level.and_then(|after| after.strip_prefix(']')) {
            return Ok(Some(rest.len() - after.len()));
        }
    }
    let what = if opener.starts_with("--") { "comment" } else { "string" };
    Err(format!("unclosed {what}: this \"{opener}\" has no \"]{level}]\""))
}

/// Says what is wrong with the first bad escape in a quoted string.
pub fn check_escapes(string: &str) -> Result<(), String> {
    let mut rest = string;
    while let Some((_, escape)) = rest.split_once('\\') {
        let mut characters = escape.chars();
        let Some(first) = characters.next() else { break };
        rest = characters.as_str();
        match first {
            'a' | 'b' | 'f' | 'n' | 'r' | 't' | 'v' | 'z' | '\\' | '"' | '\'' | '\r' | '\n' => {}
            'x' if digits(rest, 16, 2).len() == 2 => {}
            'x' => return Err("`\\x` needs two hexadecimal digits".into()),
            'u' => check_code(rest)?,
            '0'..='9' => {
                let byte = digits(escape, 10, 3);
                byte.parse::<u8>().map_err(|_| format!("the escape `\\{byte}` is over 255"))?;
            }
            _ => return Err(format!("unknown escape `\\{}`", first.escape_debug())),
        }
    }
    Ok(())
}

/// Checks what follows a `\u`.
fn check_code(text: &str) -> Result<(), String> {
    let inside = text.strip_prefix('{').unwrap_or_default();
    let code = digits(inside, 16, usize::MAX);
    if code.is_empty() || !inside[code.len()..].starts_with('}') {
        return Err("`\\u` needs hexadecimal digits in braces, as in `\\u{e9}`".into());
    }
    match u32::from_str_radix(code, 16) {
        Ok(0..=MAX_CODE) => Ok(()),
        _ => Err(format!("the escape `\\u{{{code}}}` is over {MAX_CODE:X}")),
    }
}

/// The digits that a text starts with, but no more than `most`.
fn digits(text: &str, radix: u32, most: usize) -> &str {
    &text[..text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count()]
}
