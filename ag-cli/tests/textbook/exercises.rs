//! Exercises as they are printed, against their worked answers, and the classics.

use std::fs;

use attrgram_specs::TEXTBOOK;
use serde_json::Value;

use super::{agc, file, printed};

const EXERCISES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ag-textbook/tests/exercises");

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn every_exercise_has_its_worked_answer_however_it_is_saved() {
    let table = fs::read_to_string(format!("{EXERCISES}/expected.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().skip(1));
    assert!(rows.len() > 30);
    for row in rows {
        let [name, arguments, status, output] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let arguments: Vec<String> = serde_json::from_str(arguments).unwrap();
        let expected: String = serde_json::from_str(output).unwrap();
        let text = fs::read_to_string(format!("{EXERCISES}/{name}")).unwrap();
        for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let mut arguments = Vec::from_iter(arguments.iter().map(String::as_str));
            arguments.insert(1, file(name, &saved));
            let mut run = agc(&arguments);
            if arguments[0] == "check" {
                let findings: Value = serde_json::from_str(&run.out).unwrap();
                run.out = findings["class"].as_str().unwrap().into();
            }
            assert_eq!(run.status.to_string(), status, "{row}\n{}", run.err);
            assert_eq!(without_blanks(&run.out), without_blanks(&expected), "{row}");
        }
    }
}

#[test]
fn every_classic_is_listed_and_meets_every_command_without_a_warning() {
    let list = printed(&["list"]);
    for classic in TEXTBOOK {
        let name = classic.name;
        assert!(list.contains(&format!("agc eval {name} -e")));
        assert!(printed(&["check", name]).contains("L-attributed: "));
        assert!(printed(&["graph", name]).contains(" -> "));
        assert!(printed(&["graph", name, "-e", classic.sample]).contains("topological order"));
        assert!(printed(&["eval", name, "-e", classic.sample, "--trace"]).starts_with("enter "));
        assert!(printed(&["parse", name, "-e", classic.sample]).contains("└── "));
        for (format, start) in [("json", "{"), ("dot", "digraph"), ("svg", "<svg"), ("html", "<!")]
        {
            let shown = printed(&["eval", name, "-e", classic.sample, "--format", format]);
            assert!(shown.starts_with(start), "{name} {format}");
        }
    }
}
