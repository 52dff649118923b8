//! The standard spec `minipascal`: its table, each of its checks, and large and deep programs.

use std::fmt::Write;
use std::{fs, thread};

use attrgram::Diagnostic;
use attrgram_specs::minipascal::{self, Kind, Value};
use fastrand::Rng;

const SHAPES: &str = include_str!("../specs/samples/minipascal/shapes.pas");

/// Syntax errors and all the others, in source order.
fn errors(text: &str) -> Vec<Diagnostic> {
    let (tree, mut errors) = minipascal::parse_recovering(text);
    if let Some(Err(error)) = tree.as_ref().map(minipascal::evaluate) {
        errors.extend_from_slice(error.diagnostics());
    }
    errors.sort_by_key(|error| error.span);
    errors
}

/// The printed table, with `|` between cells.
fn rows(text: &str) -> Vec<String> {
    let table = minipascal::run(text).unwrap().symbols.to_string();
    let cells = |row: &str| {
        Vec::from_iter(row.split("  ").map(str::trim).filter(|cell| !cell.is_empty())).join("|")
    };
    table.lines().map(cells).collect()
}

/// Each case is the rest of a program, with `«»` around what its one error underlines, if any.
#[track_caller]
fn check(start: &str, end: &str, cases: &[(&str, &str)]) {
    for (marked, message) in cases {
        let text = format!("{start} {} {end}", marked.replace(['«', '»'], ""));
        let found = errors(&text);
        let Some((before, rest)) = marked.split_once('«') else {
            assert!(found.is_empty(), "{marked}: {found:?}");
            continue;
        };
        let [error] = &found[..] else { panic!("{marked}: {found:?}") };
        let from = start.len() + 1 + before.len();
        assert_eq!(error.span.range(), from..from + rest.find('»').unwrap(), "{marked}: {error}");
        assert!(error.message.contains(message), "{marked}: {error}");
    }
}

#[test]
fn samples_have_just_the_errors_that_they_mark() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/specs/samples/minipascal");
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        minipascal::check_sample(&text).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let found = errors(&text);
        assert_eq!(
            path.file_name().unwrap().to_str().unwrap().starts_with("bad_"),
            !found.is_empty()
        );
        if let Ok(tree) = minipascal::parse(&text) {
            assert_eq!(minipascal::annotate(&tree).unwrap().diagnostics(), found);
        }
    }
}

#[test]
fn the_table_has_every_column() {
    let expected = [
        "name|kind|block|level|type|size|dims|bounds|value|offset|line",
        "Shapes|program|-|0|void|-|-|-|-|-|2",
        "rows|constant|Shapes|1|integer|-|-|-|3|-|4",
        "cells|constant|Shapes|1|integer|-|-|-|12|-|5",
        "half|constant|Shapes|1|real|-|-|-|0.5|-|6",
        "colour|type|Shapes|1|(red, green, blue)|4|-|-|-|-|8",
        "red|constant|Shapes|1|(red, green, blue)|-|-|-|0|-|8",
        "green|constant|Shapes|1|(red, green, blue)|-|-|-|1|-|8",
        "blue|constant|Shapes|1|(red, green, blue)|-|-|-|2|-|8",
        "grid|type|Shapes|1|array[1..3, 'a'..'d'] of real|96|2|1..3, 'a'..'d'|-|-|9",
        "list|type|Shapes|1|^node|8|-|-|-|-|10",
        "node|type|Shapes|1|record tint: colour; next: list end|12|-|-|-|-|11",
        "tint|field|node|1|colour|4|-|-|-|0|11",
        "next|field|node|1|list|8|-|-|-|4|11",
        "board|variable|Shapes|1|grid|96|2|1..3, 'a'..'d'|-|0|13",
        "head|variable|Shapes|1|list|8|-|-|-|96|14",
        "count|function|Shapes|1|(list, colour): integer|-|-|-|-|-|16",
        "from|parameter|count|2|list|8|-|-|-|0|16",
        "tint|parameter|count|2|colour|4|-|-|-|8|16",
        "total|variable|count|2|0..12|4|-|0..12|-|12|17",
        "step|procedure|count|2|(var list): void|-|-|-|-|-|19",
        "at|var parameter|step|3|list|8|-|-|-|0|19",
    ];
    assert_eq!(rows(SHAPES), expected);
    let untidy = format!("\u{feff}{}", SHAPES.replace('\n', "\r\n").replace("  ", "\t"));
    assert_eq!(rows(&untidy), expected);
}

#[test]
fn lines_count_from_the_start_of_the_file() {
    let text = "\n// a\n(* b *)\n{ program }\nprogram{}P; var programs, größe: char; begin end.";
    let output = minipascal::run(text).unwrap();
    assert_eq!(Vec::from_iter(output.symbols.iter().map(|(_, line)| line)), [5, 5, 5]);
}

#[test]
fn declarations_are_checked() {
    check(
        "program P;",
        "begin end.",
        &[
            ("«{$fast}»", "a directive is"),
            ("const a = «a»;", "its own declaration"),
            ("const a = «2147483648»; b = a + 1;", "outside the range"),
            ("const a = 2147483647 «+» 1;", "outside the range"),
            ("const a = «1e999»;", "too large"),
            ("const a = 1 «div» 0; type t = 1..a;", "divides by zero"),
            ("var v: integer; const a = «v + 1»; b = a;", "not a constant"),
            ("type t = array[1..2] of «t»;", "its own declaration"),
            ("type t = «5..1»; var v: array[t] of t;", "empty"),
            ("type t = «1..'z'»;", "one ordinal type"),
            ("type t = «1.0..2.0»;", "one ordinal type"),
            ("type t = array[«real»] of char;", "must be ordinal"),
            ("type t = «array[integer, integer, integer] of real»;", "too large"),
            ("type t = array[1..2147483647] of char; u = «record a, b: t end»;", "too large"),
            ("type t = (a, b, «a»);", "twice"),
            ("type p = ^«q»; r = ^q;", "not declared"),
            ("type p = ^p; q = ^^void; t = void; r = record t: char; r: ^r; end;", ""),
            ("const c = 1; type p = ^«c»;", "constant `c` is not a type"),
            ("var v: «void»;", "no values"),
            ("var a, «a»: char;", "twice"),
            ("procedure q(a: char); var «a»: char; begin end;", "twice"),
            ("procedure q; var q, P: char; begin end q;", ""),
            ("procedure q; type t = char; begin end; var v: «t»;", "not declared"),
            ("function f: void; begin end; procedure q; begin f end;", ""),
            ("function f: char; procedure q; begin f := 'x' end; begin end;", ""),
            (
                "type t = char; procedure q; type p = ^t; t = real; var v: p; begin v^ := 0.5 end;",
                "",
            ),
            (
                "type p = ^t; t = char; procedure q; type t = real; var v: p; begin v^ := 'x' end;",
                "",
            ),
            ("var a: char «b»: real; procedure q; begin a := b end;", ""),
            ("const a = «;» b = a + 1;", ""),
        ],
    );
}

#[test]
fn statements_and_expressions_are_checked() {
    let start = "program P; const k = 3; type e = (x, y); t = record f: e end;
        var i: integer; r: real; b: boolean; c: char; s: 1..5; v: t; p: ^t; any: ^void;
            m: array[1..2, e] of char; n: array[1..2, e] of char;
        procedure q(a: real; var z: integer); begin end;
        function g(a: integer): t; begin end;
        function h: t; begin end;
        begin";
    check(
        start,
        "end P.",
        &[
            ("m[1, x] := m[2][y]; m[1] := m[2]; p^.f := h.f; any := p; p := nil; v := g(s)", ""),
            (
                "r := i / 2 + s; q(i, i); c := char(i); v.f := e(1); b := (p = nil) or not (x < y)",
                "",
            ),
            ("i := «r»", "must be integer, not real"),
            ("s := «k * 2»", "outside the range 1..5"),
            ("m := «n»", "define it once"),
            ("«k» := 1", "not a variable"),
            ("«h» := v", "only be set inside"),
            ("«h.f» := x", "not a variable"),
            ("c := m[«3», x]", "outside the range 1..2"),
            ("c := m[1, «1»]", "must be e, not integer"),
            ("c := m[1, x, «1», 2]", "not an array"),
            ("i := v.«g».h + 1", "no field `g`"),
            ("i := i.«f»", "not a record"),
            ("i := «i»^", "not a pointer"),
            ("i := «any»^", "void"),
            ("i := «q»", "has no value"),
            ("i := «t»", "has no value"),
            ("i := -(b «+» 1) * 2", "does not apply to boolean"),
            ("i := r «div» 2", "does not apply to real"),
            ("b := «not» i", "does not apply"),
            ("b := c «=» 1", "cannot compare"),
            ("i := «integer(v)»", "cannot be converted"),
            ("v.f := «e»(2)", "outside the range x..y"),
            ("«q»(true)", "takes 2 arguments, not 1"),
            ("v := «g»", "takes 1 argument, not 0"),
            ("q(1, «i + 1»)", "must be a variable"),
            ("q(1, «(i)»)", "must be a variable"),
            ("q(1, «s»)", "exactly integer"),
            ("«g»(1)", "not a procedure"),
            ("i := «i»(1)", "not a function"),
            ("new(«i»)", "a pointer"),
            ("read(«b»)", "a number or a char"),
            ("write('ab', «v»)", "or a string"),
            ("if «i» then else", "must be boolean"),
            ("for «r» := 1 to 2 do", "must be ordinal"),
            ("for c := 'a' to «9» do break", "must be char"),
            ("while b do begin if b then break else continue end; «continue»", "not inside a loop"),
            ("case «r» of 1: ; 1: end", "must be ordinal"),
            ("case c of «1»: ; 'a': else i := 1; end", "must be char"),
            ("case i of 3: ; «k»: end", "twice"),
            ("case i of 1: case i of 1, 2: end; 2: end", ""),
            ("«u»(1); u := u[1].f^ + 1; if u then q(u, u)", "not declared"),
        ],
    );
}

#[test]
fn only_the_directive_forbids_mixing() {
    let text = include_str!("../specs/samples/minipascal/bad_specific.pas");
    for directive in ["", "{$generic}"] {
        assert_eq!(errors(&text.replace("{$specific}", directive)), []);
    }
    let explicit = include_str!("../specs/samples/minipascal/specific.pas");
    assert_eq!(errors(&explicit.replace("{$specific}", "{$generic}")), []);
}

/// A type expression, and its size.
fn random_type(rng: &mut Rng, depth: u32) -> (String, u64) {
    match rng.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => ("boolean".into(), 1),
        1 => ("'a'..'z'".into(), 1),
        2 => ("integer".into(), 4),
        3 => ("real".into(), 8),
        4 => (format!("^{}", random_type(rng, depth - 1).0), 8),
        5 => {
            let (low, count, (element, size)) =
                (rng.i64(-9..9), rng.u64(1..9), random_type(rng, depth - 1));
            let high = low + count as i64 - 1;
            (format!("array[{low}..{high}, boolean] of {element}"), count * 2 * size)
        }
        _ => {
            let (a, b) = (random_type(rng, depth - 1), random_type(rng, depth - 1));
            (format!("record a, b: {}; c: {} end", a.0, b.0), 2 * a.1 + b.1)
        }
    }
}

/// A constant expression, and its value.
fn random_constant(rng: &mut Rng, depth: u32) -> (String, i64) {
    if depth == 0 {
        let number = rng.i64(-9..10);
        return (format!("({number})"), number);
    }
    let ((left, a), (right, b)) =
        (random_constant(rng, depth - 1), random_constant(rng, depth - 1));
    match rng.u8(..5) {
        0 if b != 0 => (format!("({left} div {right})"), a / b),
        1 => (format!("({left} * {right} - 1)"), a * b - 1),
        2 => (format!("integer({left} <= {right})"), (a <= b).into()),
        3 => (format!("integer({left} <> {right})"), (a != b).into()),
        _ => (format!("(1 - {left} + {right})"), 1 - a + b),
    }
}

#[test]
fn offsets_and_values_agree_with_the_generator() {
    let mut rng = Rng::with_seed(1970);
    let (mut text, mut offset, mut expected) = ("program P;".to_owned(), 0, Vec::new());
    for n in 0..500 {
        let ((constant, value), (ty, size)) =
            (random_constant(&mut rng, 3), random_type(&mut rng, 4));
        writeln!(text, "const c{n} = {constant}; var v{n}: {ty};").unwrap();
        expected.extend([(Value::Ordinal(value), None), (Value::Varying, Some(offset))]);
        offset += size;
    }
    text += "begin end.";
    let output = minipascal::run(&text).unwrap();
    let symbols = output.symbols.iter().map(|(symbol, _)| symbol);
    let symbols = symbols.filter(|symbol| matches!(symbol.kind, Kind::Constant | Kind::Variable));
    assert_eq!(Vec::from_iter(symbols.map(|symbol| (symbol.value, symbol.offset))), expected);
}

#[test]
fn deep_and_wide_programs_fit_a_small_stack_and_print_short_lines() {
    const N: usize = 10_000;
    let numbered = |item: fn(usize) -> String| String::from_iter((0..N).map(item));
    let nested = |open: &str, core: &str, close: &str| open.repeat(N) + core + &close.repeat(N);
    let declarations = [
        (format!("var v: {};", nested("array[1..1] of ^", "char", "")), 1),
        (format!("var v: {};", nested("record f: ", "char", " end")), N + 1),
        (
            format!(
                "var {} v: array[{}1..1] of char;",
                numbered(|n| format!("v{n},")),
                "1..1,".repeat(N)
            ),
            N + 1,
        ),
        (
            format!(
                "type t0 = char; {}",
                numbered(|n| format!("t{} = array[1..1] of t{n};", n + 1))
            ),
            N + 1,
        ),
        (nested("procedure q; ", "", "begin end;"), N),
        (format!("const c = {};", nested("-(1 + ", "1", ")")), 1),
    ];
    let test = move || {
        for (declaration, count) in declarations {
            let table = rows(&format!("program P; {declaration} begin end."));
            assert_eq!(table.len(), count + 2);
            assert!(table.iter().all(|row| row.len() < 250));
        }
        let statements = numbered(|n| format!("if u{n} then begin break;")) + &" end".repeat(N);
        assert_eq!(errors(&format!("program P; begin {statements} end.")).len(), 2 * N);
    };
    thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_repetition_points_at_the_first() {
    let text = "program p;
        var a: record x: integer; x: char end;
        var a: char;
        begin case 1 of 2: ; 2: end end.";
    let error = attrgram_specs::minipascal::run(text).unwrap_err();
    let labels = error.diagnostics().iter().flat_map(|found| &found.labels);
    let found = Vec::from_iter(labels.map(|own| (&text[own.span.range()], own.line, own.column)));
    assert_eq!(found, [("x", 2, 23), ("a", 2, 13), ("2", 4, 25)]);
}
