//! Any text as LaTeX that prints it, and does nothing else.

use std::fmt::{self, Display, Write};

use super::glyphs::{self, Accent};
use crate::escape::printable;

/// Text for a typewriter font. It displays as ASCII on one line, with balanced braces. A character
/// that the standard fonts lack is a box with its hexadecimal code.
pub struct Tex<'a>(pub &'a str);

impl Display for Tex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0);
        let mut rest = text.chars().peekable();
        while let Some(c) = rest.next() {
            let next = rest.peek().copied();
            let combining = next.and_then(glyphs::combining).filter(|_| c.is_ascii_alphabetic());
            if let Some(accent) = combining {
                rest.next();
                write_accented(accent, c, f)?;
            } else if c.is_ascii() {
                write_ascii(c, next, f)?;
            } else {
                write_other(c, f)?;
            }
        }
        Ok(())
    }
}

/// Text for any other font. Those lack much of ASCII, so most signs come from the typewriter font.
pub struct Roman<'a>(pub &'a str);

impl Display for Roman<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_sign = |c: &char| c.is_ascii_punctuation() && !".,:/()".contains(*c);
        let characters = Vec::from_iter(printable(self.0).chars());
        for run in characters.chunk_by(|a, b| is_sign(a) == is_sign(b)) {
            let text = String::from_iter(run);
            match is_sign(&run[0]) {
                true => write!(f, r"{{\normalfont\ttfamily{{{}}}}}", Tex(&text))?,
                false => Tex(&text).fmt(f)?,
            }
        }
        Ok(())
    }
}

/// A nonterminal's name for an italic font, with primes and angle brackets as books have them.
pub struct Italic<'a>(pub &'a str);

impl Display for Italic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |c| match c {
            '\'' => '′',
            '<' => '⟨',
            '>' => '⟩',
            _ => c,
        };
        let name = String::from_iter(self.0.chars().map(sign));
        // A prime would touch the letter that leans towards it.
        f.write_str(&Roman(&name).to_string().replace("${^", r"\/${^"))
    }
}

fn write_ascii(c: char, next: Option<char>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match c {
        // TeX would join a run of blanks, and widen one after a full stop.
        ' ' => f.write_char('~'),
        '#' | '%' | '&' => write!(f, "\\{c}"),
        // The usual commands for these take them from other fonts, and Babel makes some active.
        '\\' | '{' | '}' | '$' | '^' | '_' | '~' | '"' | '<' | '>' | '|' => {
            write!(f, r"\symbol{{{}}}", u32::from(c))
        }
        // Only this font has both of them straight.
        '\'' => f.write_str(r"{\usefont{OT1}{cmtt}{m}{n}\symbol{13}}"),
        '`' => f.write_str(r"{\usefont{OT1}{cmtt}{m}{n}\symbol{18}}"),
        // A pair would be a ligature.
        '-' | ',' if next == Some(c) => write!(f, "{c}{{}}"),
        // After the `\\` that ends a row, these would be its options.
        '[' | '*' => write!(f, "{{{c}}}"),
        _ => f.write_char(c),
    }
}

fn write_other(c: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if let Some((accent, letter)) = glyphs::decomposed(c) {
        write_accented(accent, letter, f)
    } else if let Some(formula) = glyphs::formula(c) {
        // The inner braces take away the space around an operator.
        write!(f, "${{{formula}}}$")
    } else if let Some(text) = glyphs::text(c) {
        write!(f, "{{{text}}}")
    } else {
        let code = format!("{:04X}", u32::from(c));
        let (upper, lower) = code.split_at(code.len() / 2);
        write!(f, r"{{\tiny\fboxsep=.4pt\fbox{{\shortstack{{{upper}\\[-2pt]{lower}}}}}}}")
    }
}

fn write_accented(accent: Accent, letter: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match letter {
        'i' | 'j' if accent.is_above => write!(f, r"{{{}{{\{letter}}}}}", accent.command),
        _ => write!(f, "{{{}{{{letter}}}}}", accent.command),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_and_ligatures_become_text() {
        let tex = |text| Tex(text).to_string();
        assert_eq!(tex(r"\input{x}%"), r"\symbol{92}input\symbol{123}x\symbol{125}\%");
        assert_eq!(tex("[a--  ^^M\n"), r"{[}a-{}-~~\symbol{94}\symbol{94}M\symbol{92}n");
        assert_eq!(tex("ε₁"), r"${\varepsilon}$${_1}$");
        assert_eq!(tex("e\u{301}í"), tex("éi\u{301}"));
        assert!(tex("漢").contains(r"6F\\[-2pt]22"));
    }

    #[test]
    fn every_character_gives_printable_ascii_with_balanced_braces() {
        for c in ('\0'..='\u{3000}').chain(['\u{feff}', '\u{ffff}', char::MAX]) {
            let tex = Tex(&c.to_string()).to_string();
            assert!(!tex.is_empty() && tex.bytes().all(|byte| byte.is_ascii_graphic()), "{tex}");
            assert_eq!(tex.matches('{').count(), tex.matches('}').count(), "{tex}");
        }
    }
}
