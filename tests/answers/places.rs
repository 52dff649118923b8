//! `X.line` and `X.column`.

use attrgram::grammar;

#[grammar]
mod flat {
    rules! {
        token id = r"\w+";
        syn places: Vec<(usize, usize)> on S;
        syn start: (usize, usize) on S;

        S -> id* {
            S.places = id.line.into_iter().zip(id.column).collect();
            S.start = (S.line, S.column);
        }
    }
}

#[grammar]
mod linked {
    rules! {
        token id = r"\w+";
        syn places: Vec<(usize, usize)> on S;
        syn line: &'static str on S;

        S -> Word* { S.places = Word.iter().map(|word| (word->line, word->column)).collect(); S.line = "own"; }
        Word -> id { warning!(id, "{}:{}", id.line, Word.column); }
    }
}

#[test]
fn lines_and_columns_are_those_of_diagnostics() {
    let text =
        "\u{feff}a größe\r\n\n\t語 b".to_owned() + &" long".repeat(500) + &"\n é".repeat(500);
    let output = linked::run(&text).unwrap();
    let expected: Vec<_> =
        output.warnings().iter().map(|found| (found.line, found.column)).collect();
    assert_eq!(expected[..4], [(1, 1), (1, 3), (3, 2), (3, 4)]);
    assert!(output.warnings().iter().all(|w| w.message == format!("{}:{}", w.line, w.column)));
    assert_eq!((&output.places, output.line), (&expected, "own"));
    assert_eq!(flat::run(&text).unwrap().places, expected);
    assert_eq!(flat::evaluate(&flat::parse(&text).unwrap()).unwrap().places, expected);
    assert_eq!(flat::run("\n  a").unwrap().start, (2, 3));
}

#[test]
fn a_pascal_keyword_is_reserved_however_it_is_spaced() {
    for declaration in ["var program: integer;", "var program : integer;"] {
        let text = format!("program P; {declaration} begin end.");
        assert_eq!(attrgram_specs::minipascal::run(&text).unwrap_err().diagnostics()[0].column, 16);
    }
}
