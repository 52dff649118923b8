//! Whether a value is the expected one, and how to show that it is not.
//!
//! Values are compared as they print, word by word, so `t1 = 2.50` is `t1  =  2.5`. Two words that
//! are numbers are brought to the form ±0.DIGITS × 10^POINT, with no zero at either end of DIGITS:
//! both `6.3750` and `0.6375e1` have the digits 6375 and the point 1. That is exact at any size.
//!
//! An `.sdd` prints a third as `0.333333333333`, and Rust with four digits more. So a number with a
//! fraction also equals whatever rounds to the same 12 digits.

use attrgram_engine::__private::internals::quoted;

/// How many significant digits of a real count.
const PRECISION: usize = 12;
/// A message shows this many characters before a late difference.
const CONTEXT: usize = 12;

/// `None` if the values are the same, and otherwise words such as `is 7, not 5`.
pub(super) fn difference(found: &str, expected: &str, is_exact: bool) -> Option<String> {
    let (found, expected) = (found.trim_end_matches('\n'), expected.trim_end_matches('\n'));
    let (at_found, at_expected) = match is_exact {
        true => first_other_character(found, expected)?,
        false => first_other_word(found, expected)?,
    };
    Some(format!("is {}, not {}", excerpt(found, at_found), excerpt(expected, at_expected)))
}

/// The offset in each text.
fn first_other_character(a: &str, b: &str) -> Option<(usize, usize)> {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    let offset = shared.map(|(c, _)| c.len_utf8()).sum();
    (a != b).then_some((offset, offset))
}

/// The offset in each text.
fn first_other_word(a: &str, b: &str) -> Option<(usize, usize)> {
    let (mut rest_a, mut rest_b) = (a.trim_start(), b.trim_start());
    while !(rest_a.is_empty() && rest_b.is_empty()) {
        let (word_a, after_a) = rest_a.split_once(char::is_whitespace).unwrap_or((rest_a, ""));
        let (word_b, after_b) = rest_b.split_once(char::is_whitespace).unwrap_or((rest_b, ""));
        if !is_same_word(word_a, word_b) {
            let (within, _) = first_other_character(word_a, word_b)?;
            return Some((a.len() - rest_a.len() + within, b.len() - rest_b.len() + within));
        }
        (rest_a, rest_b) = (after_a.trim_start(), after_b.trim_start());
    }
    None
}

fn is_same_word(a: &str, b: &str) -> bool {
    let (Some(x), Some(y)) = (Number::read(a), Number::read(b)) else { return a == b };
    let may_be_rounded = x.has_fraction_within_precision() || y.has_fraction_within_precision();
    x == y || (may_be_rounded && rounded(a).is_some() && rounded(a) == rounded(b))
}

fn rounded(number: &str) -> Option<String> {
    let real = number.parse::<f64>().ok().filter(|real| real.is_normal())?;
    Some(format!("{real:.*e}", PRECISION - 1))
}

#[derive(Default, PartialEq)]
struct Number {
    is_negative: bool,
    digits: String,
    point: i64,
}

impl Number {
    /// A word with a leading zero, such as `0101`, is a string of digits and no number.
    fn read(word: &str) -> Option<Number> {
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().ok()?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) || (whole != "0" && whole.starts_with('0')) {
            return None;
        }
        let all = format!("{whole}{fraction}");
        let digits = all.trim_start_matches('0');
        if digits.is_empty() {
            return Some(Number::default());
        }
        Some(Number {
            is_negative: word.starts_with('-'),
            digits: digits.trim_end_matches('0').to_owned(),
            point: digits.len() as i64 - fraction.len() as i64 + i64::from(exponent),
        })
    }

    /// Whether it has a fraction, and rounding would leave its whole part as it is.
    fn has_fraction_within_precision(&self) -> bool {
        self.digits.len() as i64 > self.point && self.point < PRECISION as i64
    }
}

/// A short number as it is, and other text in quotes, from a little before the offset.
fn excerpt(text: &str, offset: usize) -> String {
    if text.len() <= 60 && Number::read(text).is_some() {
        return text.to_owned();
    }
    let whole = quoted(text);
    let start = text[..offset].char_indices().rev().nth(CONTEXT).map_or(0, |(start, _)| start);
    if start > 0 && whole.ends_with("…\"") {
        quoted(&format!("…{}", &text[start..]))
    } else {
        whole
    }
}

#[cfg(test)]
mod tests {
    use super::difference;

    #[test]
    fn numbers_compare_as_numbers_and_text_as_words() {
        let same = [
            ("6.375", "6.3750"),
            ("28", "28.0"),
            ("-0", "0.0"),
            ("1e3", "1000"),
            ("1.5E-3", "0.0015"),
            ("0.30000000000000004", "0.3"),
            ("2.9999999999999996", "3"),
            ("0.6666666666666666", "0.666666666667"),
            ("123456789012345678901234567890", "123456789012345678901234567890.0"),
            ("t1 = 2.50\n  goto L1\n", "t1  = 2.5 goto L1"),
            ("", " \n"),
        ];
        let different = [
            ("9007199254740993", "9007199254740992"),
            ("9007199254740993", "9007199254740992.0"),
            ("1234567890123.4", "1234567890123"),
            ("1e-400", "0"),
            ("1e-400", "2e-400"),
            ("1e99999999999999999999", "1e99999999999999999998"),
            ("0.333", "0.333333333333"),
            ("-1", "1"),
            ("10", "1"),
            ("0101", "101"),
            ("1.", "1"),
            ("a b", "ab"),
            ("a b", "a"),
            ("é", "è"),
            ("", "0"),
        ];
        for (pairs, is_same) in [(&same[..], true), (&different[..], false)] {
            for (a, b) in pairs {
                assert_eq!(difference(a, b, false).is_none(), is_same, "{a} and {b}");
                assert_eq!(difference(b, a, false).is_none(), is_same, "{b} and {a}");
                assert!(difference(a, b, true).is_some(), "{a} and {b}");
            }
        }
    }

    #[test]
    fn integers_agree_with_rust_in_every_spelling() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let a = random.i128(..) >> random.u32(1..127);
            let b = a + random.i128(-1..=1);
            for spelling in [format!("{b}"), format!("{b}.00"), format!("{b:e}")] {
                let is_same = difference(&a.to_string(), &spelling, false).is_none();
                assert_eq!(is_same, a == b, "{a} and {spelling}");
            }
        }
    }

    #[test]
    fn a_late_difference_is_shown() {
        let start = "x = y\n".repeat(50);
        let said = difference(&format!("{start}goto L1"), &format!("{start}goto L2"), false);
        assert_eq!(said.unwrap(), r#"is "…\nx = y\ngoto L1", not "…\nx = y\ngoto L2""#);
    }
}
