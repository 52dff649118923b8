//! The patterns that terminals get without a declaration.

pub const IDENTIFIER: &str = r"[\p{L}_][\p{L}\p{M}0-9_]*";
pub const DECIMAL: &str = r"[0-9]+(\.[0-9]+)?";
pub const INTEGER: &str = "[0-9]+";
pub const DIGIT: &str = "[0-9]";
pub const LETTER: &str = r"\p{L}";

/// What one of them matches, in words.
pub fn describe(regex: &str) -> &'static str {
    match regex {
        IDENTIFIER => "a name, such as x or total_2",
        DECIMAL => "a number, such as 42 or 0.5",
        INTEGER => "a whole number",
        DIGIT => "one digit",
        _ => "one letter",
    }
}
