//! Pretty-printed JSON as a web service sends it: records with keys, addresses and prose.

use fastrand::Rng;
use serde_json::{Value, json};

/// English whose text is fixed. Its lines have quotes, which JSON must escape.
const PROSE: &str = include_str!("../../../../LICENSE-APACHE");
const NAMES: [&str; 6] =
    ["Ada Lovelace", "Donald Knuth", "Niklaus Wirth", "Kurt Gödel", "Андрей Ершов", "Grace Hopper"];
const SEED: u64 = 2013;

/// An array of about this many bytes, and its weight.
pub fn generate(size: usize) -> (String, usize) {
    let mut rng = Rng::with_seed(SEED);
    let lines = Vec::from_iter(PROSE.lines().map(str::trim).filter(|line| !line.is_empty()));
    let mut records = Vec::new();
    let mut length = 0;
    while length < size {
        let record = record(&mut rng, &lines);
        length += format!("{:#}", json!([record])).len();
        records.push(record);
    }
    let all = Value::Array(records);
    (format!("{all:#}"), weight(&all))
}

fn record(rng: &mut Rng, lines: &[&str]) -> Value {
    let id = rng.u32(..10_000_000);
    let words = |rng: &mut Rng| lines[rng.usize(..lines.len())].split(' ');
    let labels = Vec::from_iter(words(rng).take(rng.usize(..4)));
    let first_line = rng.usize(..lines.len() - 8);
    json!({
        "id": id,
        "url": format!("https://example.org/projects/compiler/tickets/{id}"),
        "title": lines[rng.usize(..lines.len())],
        "author": {
            "name": NAMES[rng.usize(..NAMES.len())],
            "key": format!("{:032x}", rng.u128(..)),
            "is_member": rng.bool(),
        },
        "labels": labels,
        "created_at": format!("2024-{:02}-{:02}T12:00:00Z", rng.u8(1..=12), rng.u8(1..=28)),
        "closed_at": null,
        "score": f64::from(rng.u16(..)) / 100.0,
        "body": lines[first_line..][..rng.usize(..8)].join("\n"),
    })
}

/// Worked out from the value, so that no parser is its own judge.
fn weight(value: &Value) -> usize {
    let member = |(key, value): (&String, &Value)| json!(key).to_string().len() + weight(value);
    1 + match value {
        Value::Null | Value::Bool(_) => 0,
        Value::Number(_) | Value::String(_) => value.to_string().len(),
        Value::Array(values) => values.iter().map(weight).sum(),
        Value::Object(members) => members.iter().map(member).sum(),
    }
}
