//! Whole files, as they are typed and saved.

use attrgram_textbook::read::as_read;

use crate::common::{definition, exercises, structure};

#[test]
fn every_exercise_reads_without_a_warning() {
    let files = exercises();
    assert_eq!(files.len(), 16);
    files.iter().for_each(|(_, text)| _ = definition(text));
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for (name, text) in exercises() {
        let expected = structure(&definition(&text));
        let variants = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            text.replace('\n', "  \n"),
            text.replace(' ', "\u{a0}"),
            text.trim_end().into(),
            format!("Exercise 5.1\n\n{text}\n\n"),
            format!("# Übung\n```text\n{text}```\n"),
        ];
        for variant in variants {
            assert_eq!(structure(&definition(&variant)), expected, "{name}: {variant:?}");
        }
    }
}

#[test]
fn places_are_those_of_the_file_as_it_was_given() {
    let text = "\u{feff}| P | R |\r\n|--|--|\r\n| `E → E₁ − x` | `E.f = E₁.f \\|\\| “−”` |\r\n| `E → x` | `E.f = x` |";
    let definition = definition(text);
    let production = &definition.productions[0];
    assert_eq!(&text[production.span.range()], "E₁ − x");
    assert_eq!(&text[production.occurrences[2].span.range()], "−");
    assert_eq!(&text[production.rules[0].span.range()], "E.f = E₁.f \\|\\| “−”");
    let mut parts = vec![];
    production.rules[0].statement.expressions(&mut |part| parts.push(&text[part.span.range()]));
    assert_eq!(parts, ["E₁.f \\|\\| “−”", "E₁.f", "“−”"]);
}

#[test]
fn the_clean_spelling_is_laid_out_for_reading() {
    let text = "L → E n  print E.val\nE → E + T  E.val := E.val + T.val; t := pair(none, 1)\nE → T\nT → num T.val := num.lexval";
    let expected = "\
1) L -> E n      { print(E.val) }
2) E -> E1 + T   { E.val = E1.val + T.val;
                   t = pair(none, 1) }
3) E -> T        // implied: E.val = T.val
4) T -> num      { T.val = num.lexval }

// synthesized:    E.val  T.val
// input, number:  num.lexval
// terminals:      +
//                 n ends the input, and may be left out
//                 num matches a number, such as 42 or 0.5
// constants:      none
// constructors:   pair
// local:          t
";
    assert_eq!(as_read(&definition(text)), expected);
}
