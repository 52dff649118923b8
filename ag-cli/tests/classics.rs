//! The classics in the textbook's notation, against their compiled twins on random inputs.

use std::collections::HashMap;
use std::process::Command;

use attrgram::Ast;
use attrgram_specs::{TEXTBOOK, ast, binary, calc, coercion, decl, find, find_classic, tac};
use fastrand::Rng;

const NAMES: [&str; 4] = ["a", "b", "x", "y"];

/// What `agc eval` prints, or `None` if it refuses the input.
fn eval(classic: &str, input: &str, flags: &[&str]) -> Option<String> {
    let mut agc = Command::new(env!("CARGO_BIN_EXE_agc"));
    let output = agc.args(["eval", classic, "-e", input]).args(flags).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    if output.status.code() == Some(1) {
        println!("{complaint}");
        return None;
    }
    assert!(output.status.success() && complaint.is_empty(), "{classic}: {input}\n{complaint}");
    Some(String::from_utf8(output.stdout).unwrap().trim_end().to_owned())
}

fn attribute(classic: &str, input: &str, name: &str) -> Option<String> {
    eval(classic, input, &["--attr", name])
}

fn rounds() -> impl Iterator<Item = Rng> {
    (0..25).map(Rng::with_seed)
}

fn pick<'a>(rng: &mut Rng, words: &[&'a str]) -> &'a str {
    words[rng.usize(..words.len())]
}

fn expression(rng: &mut Rng, depth: u32, operands: &[&str], operators: &[&str]) -> String {
    if depth == 0 || rng.u8(..5) == 0 {
        return pick(rng, operands).to_owned();
    }
    let left = expression(rng, depth - 1, operands, operators);
    let right = expression(rng, depth - 1, operands, operators);
    let whole = format!("{left} {} {right}", pick(rng, operators));
    if rng.u8(..3) == 0 { format!("({whole})") } else { whole }
}

#[test]
fn each_classic_has_a_name_of_its_own_and_accepts_its_sample() {
    for classic in TEXTBOOK {
        assert!(find(classic.name).is_none(), "{}", classic.name);
        assert_eq!(find_classic(classic.name).unwrap().source, classic.source);
        assert!(eval(classic.name, classic.sample, &[]).is_some(), "{}", classic.name);
    }
}

#[test]
fn those_without_a_twin_give_the_known_results() {
    assert_eq!(
        attribute("array_types", "int[2][3]", "type").unwrap(),
        "array(2, array(3, integer))"
    );
    assert_eq!(attribute("array_types", "int[2][3]", "width").unwrap(), "24");
    assert_eq!(eval("postfix", "9 - 5 + 2 * (x / y)", &["--output"]).unwrap(), "9 5 - 2 x y / * +");
}

#[test]
fn the_calculators_agree_with_calc() {
    for mut rng in rounds() {
        for (classic, operands, operators) in [
            ("desk_calculator", &["0", "2", "3", "7", "9"], &["+", "*"][..]),
            ("top_down_calculator", &["0", "1", "4", "12", "013"], &["+", "-", "*"]),
        ] {
            let input = expression(&mut rng, 4, operands, operators);
            let expected = calc::run(&input).unwrap().val.to_string();
            assert_eq!(attribute(classic, &input, "val"), Some(expected), "{input}");
        }
    }
}

#[test]
fn binary_fractions_agree_with_binary() {
    for mut rng in rounds() {
        // With these lengths, twelve digits print every value exactly.
        let mut bits = |most| String::from_iter((0..rng.usize(1..=most)).map(|_| rng.digit(2)));
        let (whole, fraction) = (bits(12), bits(8));
        for input in [format!("{whole}.{fraction}"), whole] {
            let expected = binary::run(&input).unwrap().val.to_string();
            assert_eq!(attribute("binary_fractions", &input, "val"), Some(expected), "{input}");
        }
    }
}

#[test]
fn declarations_agree_with_decl() {
    for mut rng in rounds() {
        let names = (0..rng.usize(1..8)).map(|index| format!("{}{index}", rng.lowercase()));
        let names = Vec::from_iter(names).join(", ");
        let input = format!("{} {names}", pick(&mut rng, &["int", "real"]));
        let symbols = decl::run(&input).unwrap().symbols;
        let expected = symbols.iter().map(|(name, of_type)| (*name, of_type.to_string()));

        let json = eval("declarations", &input, &["--format", "json"]).unwrap();
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["symbols"], serde_json::Value::from_iter(expected), "{input}");
    }
}

/// A twin's tree as a classic prints it, given its word for an operator's node and its form of leaf.
fn term(tree: &Ast, node: &str, leaf: fn(&str) -> String) -> String {
    let children = Vec::from_iter(tree.children().iter().map(|child| term(child, node, leaf)));
    match (tree.text(), &children[..]) {
        (Some(text), _) => leaf(text),
        (None, [only]) => format!("{}({only})", tree.label()),
        (None, _) => format!("{node}({}, {})", tree.label(), children.join(", ")),
    }
}

#[test]
fn syntax_tree_agrees_with_ast() {
    for mut rng in rounds() {
        let input = expression(&mut rng, 4, &NAMES, &["+", "*"]);
        let tree = ast::run(&input).unwrap().node;
        let expected = term(&tree, "Node", |name| format!("Leaf(id, {name})"));
        assert_eq!(attribute("syntax_tree", &input, "node"), Some(expected), "{input}");
    }
}

#[test]
fn type_coercion_agrees_with_coercion() {
    let mut accepted = 0;
    for mut rng in rounds() {
        let mut input = String::from("int a, b; real x");
        input += if rng.u8(..8) == 0 { ";" } else { ", y;" };
        for _ in 0..2 {
            let operands = ["a", "b", "a", "7", "60", "x", "y", "2.50"];
            let value = expression(&mut rng, 2, &operands, &["+", "-", "*", "/"]);
            input += &format!(" {} = {value};", pick(&mut rng, &["a", "x", "x", "y"]));
        }
        let expected = coercion::run(&input).ok().map(|program| {
            let trees = program.ast.0.iter().map(|tree| term(tree, "node", str::to_owned));
            format!("[{}]", Vec::from_iter(trees).join(", "))
        });
        accepted += usize::from(expected.is_some());
        assert_eq!(attribute("type_coercion", &input, "trees"), expected, "{input}");
    }
    assert!((5..rounds().count()).contains(&accepted), "{accepted}");
}

fn sum(rng: &mut Rng) -> String {
    expression(rng, 2, &["a", "b", "x", "y", "1", "3", "- a"], &["+", "-", "*"])
}

fn condition(rng: &mut Rng, depth: u32) -> String {
    match if depth == 0 { rng.u8(4..10) } else { rng.u8(..6) } {
        0 => format!("{} || {}", condition(rng, depth - 1), condition(rng, depth - 1)),
        1 => format!("{} && {}", condition(rng, depth - 1), condition(rng, depth - 1)),
        2 => format!("! {}", condition(rng, depth - 1)),
        3 => format!("({})", condition(rng, depth - 1)),
        9 => pick(rng, &["true", "false"]).to_owned(),
        _ => {
            format!("{} {} {}", sum(rng), pick(rng, &["<", "<=", ">", ">=", "==", "!="]), sum(rng))
        }
    }
}

fn statement(rng: &mut Rng, depth: u32) -> String {
    let inner = |rng: &mut Rng| statement(rng, depth - 1);
    match if depth == 0 { 4 } else { rng.u8(..5) } {
        0 => format!("if ({}) {}", condition(rng, 2), inner(rng)),
        1 => format!("if ({}) {} else {}", condition(rng, 2), inner(rng), inner(rng)),
        2 => format!("while ({}) {{ {} a = a + 1; }}", condition(rng, 2), inner(rng)),
        3 => format!("{{ {} {} }}", inner(rng), inner(rng)),
        _ => format!("{} = {};", pick(rng, &NAMES), sum(rng)),
    }
}

/// Runs three-address code, with labels or numbers, and gives its first assignments to variables.
/// The translations name their labels and temporaries differently, but they must do the same.
fn execute(code: &str) -> Vec<(&str, i64)> {
    let lines = Vec::from_iter(code.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    let place =
        |label| lines.iter().position(|line| line[0].strip_suffix(':') == Some(label)).unwrap();
    let mut memory: HashMap<&str, i64> = NAMES.into_iter().zip([-2, 5, 1, 0]).collect();
    let mut assignments = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next).filter(|_| assignments.len() < 50) {
        next += 1;
        let read = |operand: &str| operand.parse().unwrap_or_else(|_| memory[operand]);
        let apply = |left, operator, right| {
            let (left, right): (i64, i64) = (read(left), read(right));
            match operator {
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                "<" => i64::from(left < right),
                "<=" => i64::from(left <= right),
                ">" => i64::from(left > right),
                ">=" => i64::from(left >= right),
                "==" => i64::from(left == right),
                "!=" => i64::from(left != right),
                _ => panic!("{line:?}"),
            }
        };
        let (target, value) = match line[usize::from(line[0].ends_with(':'))..] {
            [] | ["halt"] => continue,
            ["if", left, operator, right, ..] if apply(left, operator, right) == 0 => continue,
            [.., "goto", label] => {
                next = place(label);
                continue;
            }
            [target, "=", operand] => (target, read(operand)),
            [target, "=", "minus", operand] => (target, read(operand).wrapping_neg()),
            [target, "=", left, operator, right] => (target, apply(left, operator, right)),
            _ => panic!("{line:?}"),
        };
        memory.insert(target, value);
        if NAMES.contains(&target) {
            assignments.push((target, value));
        }
    }
    assignments
}

#[test]
fn the_code_of_both_translations_does_what_that_of_tac_does() {
    for mut rng in rounds() {
        let input = Vec::from_iter((0..3).map(|_| statement(&mut rng, 3))).join(" ");
        let expected = tac::run(&input).unwrap().code.to_string();
        let labelled = attribute("three_address_code", &input, "code").unwrap();
        assert_eq!(execute(&labelled), execute(&expected), "{input}");
        let backpatched = eval("backpatching", &input, &["--output"]).unwrap();
        assert_eq!(execute(&backpatched), execute(&expected), "{input}");
    }
}
