//! The subset of Python. Each verdict in the tables is that of `compile` in Python 3.11.

#[path = "../../examples/python/spec.rs"]
pub mod spec;

use spec::python;

/// A text, and the number of statements that Python's `ast` finds in it.
const ACCEPTED: &[(&str, usize)] = &[
    ("", 0),
    ("\n  # nothing\n", 0),
    ("\u{feff}if x:\n\ty", 2),
    ("if x:\n  y\n\n      # any depth\n  z", 3),
    ("if x:\n if y:\n      z\nw; v;\n", 5),
    ("\x0cif x:\n  y\n", 2),
    ("if x:\n  y = (1,\n2) + \\\n3\n  z", 3),
    ("if x:\n  '''a\nb\\'''' + 'c\\\nd'\n  z", 3),
    ("if x:\r  f\r  (x)\ry", 4),
    ("x = 1 + \\\r2\ry", 2),
    ("größe = 1if y else 2", 1),
    ("match = case = 1", 1),
    ("match.x: int = match(case)", 1),
    ("match match:\n case case: match", 2),
    ("match (a, b):\n case [1+2j, *_] | {'k': None} if a: pass", 2),
    ("match -x:\n case 1:\n  case = 2\ncase = 3", 3),
    ("f'{{x}} {x}}}'", 1),
    ("f'{ {1: {2}}[1] }'", 1),
    ("f'{x:{w}.{p}f} {y!r:>3}{z=}'", 1),
    ("f'{x != y} {x[1:2]} {x:=5} {(y := 1)} {x:#x}'", 1),
    ("f\"{f'{x}'}\" + y['}']", 1),
    ("{1: f'{x}', 2: {3: 'a'}}", 1),
    ("f'a\\\n{x}b\\\n{y}c\\\n' f'\\\n'", 1),
];

/// A text, and the start of its error.
const REJECTED: &[(&str, &str)] = &[
    (" x", "1:1: unexpected indentation"),
    ("if x:\ny", "2:1: unexpected name \"y\"; expected an indented block"),
    ("if x:\n", "1:6: unexpected end of input"),
    ("if x:\n    y\n  z", "3:1: unexpected indentation: this line goes back"),
    ("if x:\n\ty\n        z", "3:1: unexpected indentation: this line and its block differ"),
    ("x = 1 +\n2", "1:8: unexpected end of line; expected an expression"),
    ("if = 1", "1:4: unexpected \"=\""),
    ("match x:\n pass", "2:2: unexpected \"pass\"; expected \"case\""),
    ("x = 'a\nb'", "1:5: unclosed string"),
    ("x = '''a\nb'", "1:5: unclosed string"),
    ("f'{}'", "1:4: unexpected \"}\""),
    ("f'{x}}'", "1:5: unexpected \"}\""),
    ("f() += 1", "1:1: `f()` is not a target"),
    ("a, b += 1", "1:6: unexpected \"+=\""),
];

fn with_each_line_end(text: &str) -> [String; 2] {
    [text.into(), text.replace('\n', "\r\n")]
}

#[test]
fn samples_meet_their_expectations() {
    for (sample, count) in [
        (include_str!("../../examples/python/samples/shapes.py"), 4),
        (include_str!("../../examples/python/samples/mistakes.py"), 5),
        (include_str!("../../examples/python/samples/dedent.py"), 1),
    ] {
        for text in with_each_line_end(sample) {
            assert_eq!(python::check_sample(&text), Ok(count));
        }
    }
}

#[test]
fn it_finds_the_statements_that_python_does() {
    for &(text, count) in ACCEPTED {
        for text in with_each_line_end(text) {
            assert_eq!(python::run(&text).map(|output| output.statements), Ok(count), "{text}");
        }
    }
}

#[test]
fn it_rejects_what_python_does() {
    for (text, start) in REJECTED {
        for text in with_each_line_end(text) {
            let error = python::run(&text).expect_err(&text).to_string();
            assert!(error.starts_with(start), "{text}: {error}");
        }
    }
}

#[test]
fn an_open_bracket_is_named_lines_later() {
    let error = python::run("x = [1,\n  2\ny = 3").unwrap_err().to_string();
    assert!(error.ends_with("the \"[\" on line 1 is not closed"), "{error}");
}

/// Python looks further ahead, and takes this as a call.
#[test]
fn match_is_a_keyword_if_the_next_token_fits_both_readings() {
    let error = python::run("match(x)").unwrap_err().to_string();
    assert!(error.starts_with("1:9: unexpected end of line"), "{error}");
}
