//! What the generator gains on JSON: code against tables, and no tree against a tree. Then
//! the same spec on pretty-printed JSON, against serde_json.
//!
//! The result is a weight: 1 for each value, and 1 for each byte of a string, key or number.

use fastrand::Rng;
use serde::de::IgnoredAny;

use crate::harness::{self, Job};

mod pretty;

const SIZES: [usize; 2] = [1_000_000, 10_000_000];
const MAX_DEPTH: u32 = 5;
const SEED: u64 = 2001;

macro_rules! json {
    ($name:ident $(, $($option:tt)*)?) => {
        #[attrgram::grammar($($($option)*)?)]
        mod $name {
            rules! {
                token string = r#""([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*""#;
                token number = r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?";

                syn weight: usize on Value, Values, Members, Member = 1, merge |a, b| a + b;

                Value -> "{" Members "}" | "{" "}" | "[" Values "]" | "[" "]"
                       | "true" | "false" | "null"
                       | string  { Value.weight = 1 + string.text.len(); }
                       | number  { Value.weight = 1 + number.text.len(); }
                Values -> Values1 "," Value      { Values.weight = Values1.weight + Value.weight; }
                        | Value
                Members -> Members1 "," Member   { Members.weight = Members1.weight + Member.weight; }
                         | Member
                Member -> string ":" Value       { Member.weight = string.text.len() + Value.weight; }
            }
        }
    };
}

json!(coded);
json!(tables, emit = tables);

pub fn run() {
    for size in SIZES {
        let (input, weight) = generate(size);
        harness::compare(
            &input,
            &weight,
            &[
                ("`run`", |text| coded::run(text).unwrap().weight),
                ("`parse` then `evaluate`", |text| {
                    coded::evaluate(&coded::parse(text).unwrap()).unwrap().weight
                }),
                ("`emit = tables`, `run`", |text| tables::run(text).unwrap().weight),
                ("`emit = tables`, `parse` then `evaluate`", |text| {
                    tables::evaluate(&tables::parse(text).unwrap()).unwrap().weight
                }),
            ],
        );
    }
    against_serde_json();
}

fn against_serde_json() {
    println!("### Pretty-printed, with real strings\n");
    let (input, weight) = pretty::generate(SIZES[1]);
    let jobs: [Job<bool>; 3] = [
        ("serde_json, into `IgnoredAny`", &|| serde_json::from_str::<IgnoredAny>(&input).is_ok()),
        ("`run`", &|| coded::run(&input).unwrap().weight == weight),
        ("`emit = tables`, `run`", &|| tables::run(&input).unwrap().weight == weight),
    ];
    harness::compare_jobs(&input, &true, &jobs);
}

/// One array with a value on each line, and its weight.
fn generate(size: usize) -> (String, usize) {
    let mut rng = Rng::with_seed(SEED);
    let (mut text, mut weight) = ("[null".to_owned(), 2);
    while text.len() < size {
        text += ",\n";
        weight += write_value(&mut text, &mut rng, MAX_DEPTH);
    }
    (text + "]", weight)
}

fn write_value(out: &mut String, rng: &mut Rng, depth: u32) -> usize {
    1 + match rng.u8(..if depth == 0 { 5 } else { 9 }) {
        0 => {
            *out += ["true", "false", "null"][rng.usize(..3)];
            0
        }
        1 => write_token(out, &rng.i32(-999..100_000).to_string()),
        2 => write_token(out, &format!("{:.3}", rng.f64() * 100.0)),
        3 | 4 => write_string(out, rng),
        kind => {
            let (is_object, mut weight) = (kind > 6, 0);
            out.push(if is_object { '{' } else { '[' });
            for index in 0..rng.u8(..6) {
                *out += if index > 0 { ", " } else { "" };
                if is_object {
                    weight += write_string(out, rng);
                    *out += ": ";
                }
                weight += write_value(out, rng, depth - 1);
            }
            out.push(if is_object { '}' } else { ']' });
            weight
        }
    }
}

fn write_string(out: &mut String, rng: &mut Rng) -> usize {
    let letters: String = (0..rng.u8(2..16)).map(|_| rng.alphabetic()).collect();
    let end = if rng.u8(..10) == 0 { r"é\n\u00e9" } else { "" };
    write_token(out, &format!("\"{letters}{end}\""))
}

fn write_token(out: &mut String, token: &str) -> usize {
    *out += token;
    token.len()
}
