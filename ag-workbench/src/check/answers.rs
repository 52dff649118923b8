//! Prints whether a definition is S-attributed and whether it is L-attributed.

use std::io::{self, Write};

use attrgram_compiler::analysis::{Analysis, Answer};
use serde_json::{Map, Value, json};

use super::prose::paragraph;

/// The two answers of an [`Analysis`].
pub struct Answers {
    s_attributed: Answer,
    l_attributed: Answer,
}

impl Answers {
    pub fn new(analysis: &Analysis) -> Answers {
        Answers {
            s_attributed: analysis.s_attributed.clone(),
            l_attributed: analysis.l_attributed.clone(),
        }
    }

    /// A blank line, and then each answer above its reason.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        for (letter, answer) in [('S', &self.s_attributed), ('L', &self.l_attributed)] {
            writeln!(out, "{letter}-attributed: {}", if answer.holds { "yes" } else { "no" })?;
            paragraph(&answer.reason, out)?;
        }
        Ok(())
    }

    /// The keys for JSON, which are `null` if there are no answers.
    pub fn keys(answers: Option<&Answers>) -> Map<String, Value> {
        let mut keys = Map::new();
        for (key, answer) in [
            ("s_attributed", answers.map(|answers| &answers.s_attributed)),
            ("l_attributed", answers.map(|answers| &answers.l_attributed)),
        ] {
            keys.insert(key.into(), json!(answer.map(|answer| answer.holds)));
            keys.insert(format!("{key}_reason"), json!(answer.map(reason)));
        }
        keys
    }
}

fn reason(answer: &Answer) -> Value {
    let rule = answer.deciding.as_ref();
    json!({
        "text": answer.reason,
        "production": rule.map(|rule| &rule.production),
        "equation": rule.map(|rule| &rule.equation),
    })
}
