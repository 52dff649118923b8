//! The standard spec `tac`: its code, when run, does what the program does.

use std::collections::{BTreeMap, HashMap, HashSet};

use attrgram_specs::tac;
use fastrand::Rng;

/// Some look like words of the emitted code.
const NAMES: [&str; 6] = ["a", "t", "t0", "minus", "L1", "größe"];

/// Every assignment to a variable in order, and so also any that should have been skipped.
type Trace = Vec<(String, i64)>;

/// `None` is a division by zero, which shows whether a condition stopped where it should.
fn apply(operator: &str, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        "%" => a.checked_rem(b)?,
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        _ => panic!("no operator {operator}"),
    })
}

/// A variable is 0 until it is assigned.
#[derive(Debug, Default, PartialEq)]
struct Memory {
    values: BTreeMap<String, i64>,
    trace: Trace,
}

impl Memory {
    fn get(&self, name: &str) -> i64 {
        self.values.get(name).copied().unwrap_or(0)
    }

    fn set(&mut self, name: &str, value: i64) {
        self.values.insert(name.into(), value);
        self.trace.push((name.into(), value));
    }
}

/// Runs the code of `program`, and checks that each temporary and label is defined once.
fn run_code(program: &str, memory: &mut Memory) -> Option<()> {
    let output = tac::run(program).unwrap_or_else(|error| panic!("{error}\n{program}"));
    let code = output.code.to_string();
    let lines: Vec<Vec<_>> = code.lines().map(|line| line.split(' ').collect()).collect();
    let temporaries: HashSet<_> = (1..=output.temps).map(|n| format!("t{n}")).collect();
    let (mut labels, mut defined) = (HashMap::new(), HashSet::new());
    for (place, words) in lines.iter().enumerate() {
        if let Some(label) = words[0].strip_suffix(':') {
            assert!(labels.insert(label, place).is_none(), "{label} twice in\n{code}");
        } else if temporaries.contains(words[0]) {
            assert!(defined.insert(words[0]), "{} twice in\n{code}", words[0]);
        }
    }
    assert_eq!((labels.len(), defined.len()), (output.labels, output.temps));

    let (mut registers, mut next) = (HashMap::new(), 0);
    for _ in 0..1_000_000 {
        let Some(words) = lines.get(next) else { return Some(()) };
        next += 1;
        let read = |word: &str| match word.parse() {
            Ok(constant) => constant,
            Err(_) if temporaries.contains(word) => registers[word],
            Err(_) => memory.get(word),
        };
        let (target, value) = match words[..] {
            [target, "=", a] => (target, read(a)),
            [target, "=", "minus", a] => (target, read(a).wrapping_neg()),
            [target, "=", a, operator, b] => (target, apply(operator, read(a), read(b))?),
            ["if", a, operator, b, "goto", _] if apply(operator, read(a), read(b))? == 0 => {
                continue;
            }
            ["goto", label] | ["if", _, _, _, "goto", label] => {
                next = labels[label];
                continue;
            }
            [label] if label.ends_with(':') => continue,
            _ => panic!("not an instruction: {words:?}"),
        };
        if temporaries.contains(target) {
            registers.insert(target, value);
        } else {
            memory.set(target, value);
        }
    }
    panic!("this does not end:\n{code}");
}

type Eval = Box<dyn Fn(&mut Memory) -> Option<i64>>;

/// A random piece of program: its text, how tightly that binds, and its direct evaluation.
struct Piece {
    text: String,
    level: u8,
    eval: Eval,
}

const ATOM: u8 = 9;

fn piece(text: String, level: u8, eval: impl Fn(&mut Memory) -> Option<i64> + 'static) -> Piece {
    Piece { text, level, eval: Box::new(eval) }
}

impl Piece {
    /// With brackets only where they are needed, so that precedence is tested too.
    fn at(&self, level: u8) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }
}

fn binary(a: Piece, operator: &'static str, level: u8, b: Piece) -> Piece {
    piece(format!("{} {operator} {}", a.at(level), b.at(level + 1)), level, move |memory| {
        match (operator, (a.eval)(memory)?) {
            ("||", 1) => Some(1),
            ("&&", 0) => Some(0),
            ("||" | "&&", _) => (b.eval)(memory),
            (_, left) => apply(operator, left, (b.eval)(memory)?),
        }
    })
}

fn expression(rng: &mut Rng, depth: u8) -> Piece {
    match rng.u8(0..if depth == 0 { 2 } else { 6 }) {
        0 => {
            let constant = rng.i64(1..10);
            piece(constant.to_string(), ATOM, move |_| Some(constant))
        }
        1 => {
            let name = rng.choice(NAMES).unwrap();
            piece(name.into(), ATOM, move |memory| Some(memory.get(name)))
        }
        2 => {
            let a = expression(rng, depth - 1);
            piece(format!("-{}", a.at(7)), 7, move |memory| Some((a.eval)(memory)?.wrapping_neg()))
        }
        _ => {
            let operators = [("+", 5), ("-", 5), ("+", 5), ("-", 5), ("*", 6), ("/", 6), ("%", 6)];
            let (operator, level) = rng.choice(operators).unwrap();
            binary(expression(rng, depth - 1), operator, level, expression(rng, depth - 1))
        }
    }
}

fn condition(rng: &mut Rng, depth: u8) -> Piece {
    match rng.u8(0..if depth == 0 { 3 } else { 8 }) {
        0 => {
            let constant = rng.bool();
            piece(constant.to_string(), ATOM, move |_| Some(constant.into()))
        }
        1 | 2 => {
            let operator = rng.choice(["<", "<=", ">", ">=", "==", "!="]).unwrap();
            binary(expression(rng, 2), operator, 4, expression(rng, 1))
        }
        3 => {
            let a = condition(rng, depth - 1);
            piece(format!("!{}", a.at(3)), 3, move |memory| Some(1 - (a.eval)(memory)?))
        }
        4 | 5 => binary(condition(rng, depth - 1), "||", 1, condition(rng, depth - 1)),
        _ => binary(condition(rng, depth - 1), "&&", 2, condition(rng, depth - 1)),
    }
}

/// Its level is 0 if it ends in an `if` that would take a following `else`.
fn statement(rng: &mut Rng, depth: u8) -> Piece {
    match rng.u8(0..if depth == 0 { 1 } else { 5 }) {
        0 => {
            let (name, value) = (rng.choice(NAMES).unwrap(), expression(rng, 3));
            piece(format!("{name} = {};", value.text), ATOM, move |memory| {
                let value = (value.eval)(memory)?;
                memory.set(name, value);
                Some(0)
            })
        }
        1 => {
            let (test, then) = (condition(rng, 3), statement(rng, depth - 1));
            piece(format!("if ({}) {}", test.text, then.text), 0, move |memory| {
                if (test.eval)(memory)? == 1 { (then.eval)(memory) } else { Some(0) }
            })
        }
        2 => {
            let test = condition(rng, 3);
            let [yes, no] = [(); 2].map(|()| statement(rng, depth - 1));
            let closed = if yes.level == 0 { format!("{{ {} }}", yes.text) } else { yes.at(0) };
            piece(
                format!("if ({}) {closed} else {}", test.text, no.text),
                no.level,
                move |memory| {
                    if (test.eval)(memory)? == 1 { (yes.eval)(memory) } else { (no.eval)(memory) }
                },
            )
        }
        // Only this loop assigns its counter, so it ends.
        3 => {
            let (test, body, i) =
                (condition(rng, 2), statement(rng, depth - 1), format!("i{depth}"));
            let (head, tail) = (test.at(3), &body.text);
            let text =
                format!("{{ {i} = 0; while ({i} < 3 && {head}) {{ {tail} {i} = {i} + 1; }} }}");
            piece(text, ATOM, move |memory| {
                memory.set(&i, 0);
                while memory.get(&i) < 3 && (test.eval)(memory)? == 1 {
                    (body.eval)(memory)?;
                    memory.set(&i, memory.get(&i) + 1);
                }
                Some(0)
            })
        }
        _ => {
            let length = rng.usize(0..4);
            block(rng, length, depth - 1)
        }
    }
}

fn block(rng: &mut Rng, length: usize, depth: u8) -> Piece {
    let all: Vec<_> = (0..length).map(|_| statement(rng, depth)).collect();
    let text: String = all.iter().map(|one| format!("{}\n", one.text)).collect();
    piece(format!("{{ {text} }}"), ATOM, move |memory| {
        all.iter().try_fold(0, |_, one| (one.eval)(memory))
    })
}

#[test]
fn the_code_of_a_random_program_does_what_the_program_does() {
    let mut finished = 0;
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let program = block(&mut rng, 4, 3);
        let values = BTreeMap::from(NAMES.map(|name| (name.into(), rng.i64(-20..20))));
        let [mut direct, mut coded] =
            [(); 2].map(|()| Memory { values: values.clone(), trace: vec![] });
        let ends = (program.eval)(&mut direct).is_some();
        let code_ends = run_code(&program.text, &mut coded).is_some();
        assert_eq!((code_ends, coded), (ends, direct), "seed {seed}:\n{}", program.text);
        finished += usize::from(ends);
    }
    assert!((500..1000).contains(&finished), "{finished} programs avoid dividing by zero");
}

#[test]
fn a_condition_becomes_jumps() {
    let code = tac::run("if (x < 100 || x > 200 && x != y) x = -x * 2;").unwrap().code;
    assert_eq!(
        Vec::from_iter(code.lines()).join("; "),
        "if x < 100 goto L2; goto L3; L3:; if x > 200 goto L4; goto L1; L4:; \
         if x != y goto L2; goto L1; L2:; t1 = minus x; t2 = t1 * 2; x = t2; L1:"
    );
}

#[test]
fn good_samples_compute_what_they_say() {
    for (program, name, value) in [
        (include_str!("../specs/samples/tac/gcd.tac"), "a", 21),
        (include_str!("../specs/samples/tac/collatz.tac"), "steps", 111),
        (include_str!("../specs/samples/tac/short_circuit.tac"), "safe", 1),
    ] {
        let mut memory = Memory::default();
        run_code(program, &mut memory).unwrap();
        assert_eq!(memory.get(name), value);
    }
}

#[test]
fn bad_samples_are_rejected() {
    let error = |program| tac::run(program).unwrap_err().to_string();
    assert_eq!(
        error(include_str!("../specs/samples/tac/bad_names.tac")),
        "2:1: `t1` is reserved for a temporary; choose another name\n\
         3:13: `t2` is reserved for a temporary; choose another name"
    );
    let error = error(include_str!("../specs/samples/tac/bad_condition.tac"));
    assert!(error.starts_with("2:9: unexpected \")\""), "{error}");
}

#[test]
fn long_and_deep_programs_translate() {
    const N: usize = 50_000;
    for (program, lines) in [
        (String::new(), 0),
        ("x = x + 1;".repeat(N), 2 * N),
        (format!("x = 1{};", " + 1".repeat(N)), N + 1),
        (format!("x = {}1{};", "a * b + (".repeat(N), ")".repeat(N)), 2 * N + 1),
        (format!("{}{}", "while (true) {".repeat(N), "}".repeat(N)), 5 * N),
        (format!("if (true{}) {{}}", " || !false".repeat(N)), 2 * N + 3),
    ] {
        assert_eq!(tac::run(&program).unwrap().code.lines().count(), lines);
    }
}
