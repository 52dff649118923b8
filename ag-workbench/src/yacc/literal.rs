//! Characters and strings in quotes, with the escapes of C.

use chumsky::prelude::*;

/// The value and the length of the literal that starts a text with `quote`.
pub fn read(text: &str, quote: char) -> Option<(String, usize)> {
    let plain = any().filter(move |&c| c != quote && !matches!(c, '\\' | '\n' | '\r'));
    let literal =
        escape().or(plain).repeated().collect::<String>().delimited_by(just(quote), just(quote));
    let length = length(text, quote);
    Some((literal.parse(&text[..length]).into_output()?, length))
}

/// Up to and with the first quote that no backslash hides.
fn length(text: &str, quote: char) -> usize {
    let mut is_hidden = true;
    for (at, c) in text.char_indices() {
        if c == quote && !is_hidden {
            return at + 1;
        }
        is_hidden = c == '\\' && !is_hidden;
    }
    text.len()
}

fn escape<'a>() -> impl Parser<'a, &'a str, char> {
    let code = |radix: u32, least: usize, most: usize| {
        let digit = any().filter(move |c: &char| c.is_digit(radix));
        digit.repeated().at_least(least).at_most(most).to_slice().try_map(move |digits, _| {
            let value = u32::from_str_radix(digits, radix).ok();
            value.and_then(char::from_u32).ok_or(EmptyErr::default())
        })
    };
    let named = none_of("xuU\r\n").map(|c| match c {
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        other => other,
    });
    just('\\').ignore_then(choice((
        code(8, 1, 3),
        just('x').ignore_then(code(16, 1, 8)),
        just('u').ignore_then(code(16, 4, 4)),
        just('U').ignore_then(code(16, 8, 8)),
        named,
    )))
}
