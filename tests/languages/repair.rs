//! Repair in the three languages.

use std::ops::{Deref, Range};

use attrgram::{Diagnostic, Node, Tree};
use fastrand::Rng;

use crate::lua::spec::lua;
use crate::python::spec::python;
use crate::sql::spec::sql;

/// What a test needs of a repaired text.
#[derive(PartialEq, Debug)]
struct Repaired {
    /// The symbol of each node, in pre-order.
    symbols: Vec<&'static str>,
    /// The places of the tokens that the text has.
    tokens: Vec<Range<usize>>,
    errors: Vec<Diagnostic>,
}

type Repair = fn(&str) -> Repaired;

const LUA: Repair = |text| repaired(lua::parse_repairing(text));
const PYTHON: Repair = |text| repaired(python::parse_repairing(text));
const SQL: Repair = |text| repaired(sql::parse_repairing(text));

const SAMPLES: [(Repair, &str); 3] = [
    (LUA, include_str!("../../examples/lua/samples/scopes.lua")),
    (PYTHON, include_str!("../../examples/python/samples/shapes.py")),
    (SQL, include_str!("../../examples/sql/samples/orders.sql")),
];

/// Also requires the tokens and the trivia to be the whole text.
fn repaired<'src>((tree, errors): (impl Deref<Target = Tree<'src>>, Vec<Diagnostic>)) -> Repaired {
    let mut copy = String::new();
    let mut tokens = Vec::new();
    for token in tree.root().descendants().filter(|own| own.is_token() && !own.span().is_empty()) {
        copy.extend(token.leading_trivia().iter().map(|piece| piece.text));
        copy += token.text();
        copy.extend(token.trailing_trivia().iter().map(|piece| piece.text));
        tokens.push(token.span().range());
    }
    copy.extend(tree.end_trivia().iter().map(|piece| piece.text));
    assert_eq!(copy, tree.text());
    let symbols = tree.root().descendants().map(|node: Node| node.symbol()).collect();
    Repaired { symbols, tokens, errors }
}

/// The text with every fix made, unless an error has none.
fn fixed(text: &str, errors: &[Diagnostic]) -> Option<String> {
    let mut text = text.to_string();
    for error in errors.iter().rev() {
        let fix = error.fixes.first()?;
        text.replace_range(fix.span.range(), &fix.new_text);
    }
    Some(text)
}

/// Each case has a text, its errors, and the text with the fixes made or nothing.
#[track_caller]
fn check(repair: Repair, cases: &[(&str, &str, &str)]) {
    let mut wrong = String::new();
    for &(text, messages, mended) in cases {
        let errors = repair(text).errors;
        let lines = Vec::from_iter(errors.iter().map(Diagnostic::to_string)).join("; ");
        let found = (&*lines, &*fixed(text, &errors).unwrap_or_default());
        if found != (messages, mended) {
            wrong +=
                &format!("\n{text:?}\n    gives {found:?}\n    and not {:?}", (messages, mended));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn an_error_says_what_was_assumed() {
    check(
        LUA,
        &[
            ("f(a, b", "1:7: missing `)`", "f(a, b)"),
            ("f(a b)", "1:4: missing `,`", "f(a, b)"),
            ("f(a b c)", "1:5: unexpected `b` is read as `,`", "f(a , c)"),
            ("f(a))", "1:5: unexpected `)` is skipped", "f(a)"),
            ("f(a]", "1:4: unexpected `]` is read as `)`", "f(a)"),
            ("x = 1 @ + 2", "1:7: unexpected character `@` is skipped", "x = 1 + 2"),
            ("x = 1 \u{a0}+ 2", r"1:7: unexpected character `\u{a0}` is skipped", "x = 1 + 2"),
            ("x = 1 +", "1:8: missing expression", ""),
            ("x =\ny = 2", "1:4: missing expression", ""),
            ("if x f() end", "1:5: missing `then`", "if x then f() end"),
            ("x == 1 then f() end", "1:1: missing `if`", "if x == 1 then f() end"),
            ("whlie x do end", "1:1: unexpected `whlie` is read as `while`", "while x do end"),
            ("do f({g(1", "1:10: missing `)`, `}`, `)` and `end`", "do f({g(1)}) end"),
            ("f(g(1 +\nlocal y", "1:8: missing expression, `)` and `)`", ""),
            ("f(1 2)\ng(3\nh()", "1:4: missing `,`; 2:4: missing `)`", "f(1, 2)\ng(3)\nh()"),
            (
                "print('a)\nx = 1",
                "1:7: unclosed string: this quote is not closed on its line",
                "print('a)')\nx = 1",
            ),
        ],
    );
}

#[test]
fn a_lost_closer_goes_where_the_indentation_says() {
    check(
        LUA,
        &[
            (
                "function f()\n  if a then\n    g()\n  h()\nend\nk()\n",
                "3:8: missing `end`",
                "function f()\n  if a then\n    g()\n  end\n  h()\nend\nk()\n",
            ),
            ("do\r\n\tf()\r\ng()\r\n", "2:5: missing `end`", "do\r\n\tf()\r\nend\r\ng()\r\n"),
            (
                "if a then\n  f()\nelse\n  g()\nh()",
                "4:6: missing `end`",
                "if a then\n  f()\nelse\n  g()\nend\nh()",
            ),
            ("do\n  do\n    f()\ng()", "3:8: missing `end`", "do\n  do\n    f()\n  end\nend\ng()"),
            ("f(\ng(x)\nh()", "1:3: missing `)`", "f()\ng(x)\nh()"),
        ],
    );
}

#[test]
fn layout_stays_in_step() {
    check(
        PYTHON,
        &[
            ("if x\n  y\nz", "1:5: missing `:`", "if x:\n  y\nz"),
            ("x = f(1\ny = 2\nif y:\n  z", "1:8: missing `)`", "x = f(1)\ny = 2\nif y:\n  z"),
            ("x = 1\n  y = 2\n  y = 3\nz = 4", "2:1: unexpected indentation is skipped", ""),
            ("def f():\n  if x:\n    g(1", "3:8: missing `)`", "def f():\n  if x:\n    g(1)"),
            ("if x:\n", "1:6: missing indented block", ""),
        ],
    );
}

#[test]
fn an_unfinished_call_still_uses_its_variable() {
    let typed = "local function add(a, b)\n  print(count, a + b)\nend";
    let mut workspace = lua::Workspace::new();
    for end in 0..=typed.len() {
        let text = format!("local count = 0\n{}\nlocal last = 1\nprint(last)\n", &typed[..end]);
        workspace.set("", &text);
        let found = workspace.diagnostics();
        let syntax = found.iter().filter(|own| own.code.as_deref() == Some("syntax"));
        assert!(syntax.count() <= 2, "{text}\n{found:?}");
        let is_unused = found.iter().any(|own| own.message.contains("`count`"));
        assert_eq!(is_unused, !typed[..end].contains("count"), "{text}\n{found:?}");
    }
}

/// The fixed text is parsed on its own, so its tree checks the records of the repaired one.
#[test]
fn the_fixes_give_a_right_text_with_the_same_tree() {
    for (repair, sample) in SAMPLES {
        let whole = repair(sample);
        assert_eq!(whole.errors, []);
        let mut rng = Rng::with_seed(1);
        let (mut broken, mut single, mut mended) = (0, 0, 0);
        for round in 0..300 {
            let Range { start, end } = rng.choice(&whole.tokens).unwrap().clone();
            let other = &sample[rng.choice(&whole.tokens).unwrap().clone()];
            let (new, end) = [("", end), (other, start), (other, end)][round % 3];
            let text = format!("{}{new} {}", &sample[..start], &sample[end..]);
            let found = repair(&text);
            broken += usize::from(!found.errors.is_empty());
            single += usize::from(found.errors.len() == 1);
            let is_comparable =
                !found.errors.is_empty() && !sample[start..].starts_with(['{', '}']);
            let Some(fixed) = fixed(&text, &found.errors).filter(|_| is_comparable) else {
                continue;
            };
            let again = repair(&fixed);
            assert_eq!(again.errors, [], "{fixed}\nfrom {:?}", found.errors);
            assert!(again.symbols == found.symbols, "{fixed}\nfrom {:?}", found.errors);
            mended += 1;
        }
        assert!(single * 100 >= broken * 85 && mended > 100, "{broken} {single} {mended}");
    }
}

#[test]
fn every_prefix_and_any_noise_has_a_tree() {
    for (repair, sample) in SAMPLES {
        let ends = (0..sample.len()).step_by(3);
        ends.filter_map(|end| sample.get(..end)).for_each(|prefix| drop(repair(prefix)));
        let mut pieces = Vec::from_iter(repair(sample).tokens.into_iter().map(|at| &sample[at]));
        pieces
            .extend(["\n", "\n  ", "\n\t", "\r\n    ", "\"", "'", "é", "\0", "/*", " "].repeat(10));
        for seed in 0..100 {
            let mut rng = Rng::with_seed(seed);
            let length = if seed == 0 { 5000 } else { rng.usize(..40) };
            let text: String = (0..length).map(|_| *rng.choice(&pieces).unwrap()).collect();
            assert_eq!(repair(&text), repair(&text));
        }
    }
}
