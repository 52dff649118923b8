//! Layout on random texts, against Python's rules applied line by line.

use attrgram::grammar;
use fastrand::Rng;

use crate::symbols;

/// It takes any tokens, so only the lexer can refuse a text.
#[grammar]
mod anything {
    rules! {
        token id = r"\p{Alphabetic}+";
        token string = r"'[^']*'";
        skip r"#[^\n]*";
        skip r"\\\r?\n";
        brackets "(" ")";

        File -> Item* {}
        Item -> id {} | string {} | "(" {} | ")" {} | %newline {} | %indent {} | %dedent {}
    }
}

/// The texts of a line, each with its tokens. None ends the line, though some hold a line end.
const PHRASES: [(&str, &str); 7] = [
    ("a", "id"),
    ("жук", "id"),
    ("'\n  '", "string"),
    ("a \\\n   b", "id id"),
    ("(", "("),
    ("()", "( )"),
    (")", ")"),
];

struct Line {
    indentation: &'static str,
    phrases: Vec<(&'static str, &'static str)>,
    comment: &'static str,
}

fn random_lines(rng: &mut Rng) -> Vec<Line> {
    let indentations: &[&str] = match rng.usize(..3) {
        0 => &["", "", " ", "  ", "    "],
        1 => &["", "\t", "\t\t", "\t\t\t"],
        _ => &["", "", "\t", "\t ", " ", " \t"],
    };
    let mut lines = Vec::new();
    for _ in 0..rng.usize(..9) {
        lines.push(Line {
            indentation: indentations[rng.usize(..indentations.len())],
            phrases: (0..rng.usize(..3)).map(|_| PHRASES[rng.usize(..PHRASES.len())]).collect(),
            comment: ["", "", " ", "# (", "#"][rng.usize(..5)],
        });
    }
    lines
}

/// The tokens, or the number of the line whose indentation is wrong.
fn oracle(lines: &[Line]) -> Result<String, usize> {
    let mut tokens = Vec::new();
    let mut levels = vec![""];
    let mut depth = 0_usize;
    let mut number = 0;
    for line in lines {
        number += 1;
        if line.phrases.is_empty() {
            continue;
        }
        if depth == 0 {
            if let Some(level) = levels.iter().position(|&level| level == line.indentation) {
                tokens.extend(levels.drain(level + 1..).map(|_| "%dedent"));
            } else if line.indentation.starts_with(levels[levels.len() - 1]) {
                levels.push(line.indentation);
                tokens.push("%indent");
            } else {
                return Err(number);
            }
        }
        for &(text, own) in &line.phrases {
            tokens.push(own);
            number += text.matches('\n').count();
            match text {
                "(" => depth += 1,
                ")" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        if depth == 0 {
            tokens.push("%newline");
        }
    }
    if depth == 0 {
        tokens.extend(levels.drain(1..).map(|_| "%dedent"));
    }
    Ok(tokens.join(" "))
}

fn spell(line: &Line) -> String {
    let phrases = Vec::from_iter(line.phrases.iter().map(|phrase| phrase.0));
    format!("{}{}{}", line.indentation, phrases.join(" "), line.comment)
}

#[test]
fn layout_follows_python() {
    let (mut with_blocks, mut refused) = (0, 0);
    for seed in 0..1000 {
        let lines = random_lines(&mut Rng::with_seed(seed));
        let clean = Vec::from_iter(lines.iter().map(spell)).join("\n");
        let expected = oracle(&lines);
        with_blocks += usize::from(expected.as_ref().is_ok_and(|all| all.contains("%dedent")));
        refused += usize::from(expected.is_err());
        for text in
            [format!("{clean}\n"), format!("\u{feff}{}", clean.replace('\n', "\r\n")), clean]
        {
            let found = match anything::parse(&text) {
                Ok(tree) => Ok(symbols(Ok(tree))),
                Err(error) => Err(error.diagnostics()[0].line),
            };
            assert_eq!(found, expected, "{text:?}");
        }
    }
    assert!(with_blocks > 200 && refused > 50, "{with_blocks} {refused}");
}
