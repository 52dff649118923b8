//! A `#[grammar]` spec with a grammar's productions, for its user to add equations to.

mod names;
mod outline;
mod precedence;
mod productions;
mod settle;

use attrgram_engine::__private::printable;

use crate::grammar::{Grammar, Origin};
use names::Names;
pub(crate) use names::identifier;
use outline::Outline;

/// What stands before the declarations, if the grammar has no named tokens.
const ON_LITERALS: &str = r#"// A terminal in quotes matches its own text. For names or numbers, declare a token, and
// write it without quotes:
//     token num = r"[0-9]+" { lexval: i64 = text.parse()? }"#;
/// And if it has some, for which its file gave no patterns.
const ON_TOKENS: &str = r#"// A token that the grammar only named matches that name. Give it its real pattern, as in
//     token num = r"[0-9]+" { lexval: i64 = text.parse()? }"#;

/// A new spec.
pub struct Scaffold {
    /// The text of its file.
    pub text: String,
    /// Where it parses otherwise than the grammar says, and what keeps it from compiling.
    pub warnings: Vec<String>,
}

/// A file whose spec is the module `module`.
pub fn spec(grammar: &Grammar, module: &str) -> Scaffold {
    let mut outline = Outline::new(grammar);
    // In plain BNF a conflict is the user's to settle, and `agc check` says how.
    if !matches!(grammar.origin, Origin::Plain) {
        outline.drop_needless_rules();
        settle::conflicts(&mut outline);
    }
    let mut names = Names::new(&outline);
    let ranking = precedence::ranking(&outline, &mut names);
    let tokens = token_lines(&outline, &names);
    let has_placeholders = !tokens.is_empty() && !matches!(grammar.origin, Origin::Plain);
    let advice = if has_placeholders { ON_TOKENS } else { ON_LITERALS };
    let start = &names.nonterminals[outline.cfg.start];
    let sections = [
        advice.lines().map(String::from).chain(tokens).collect(),
        ranking.lines,
        vec![
            "// Declare an attribute, and define it between the braces of each production:".into(),
            format!("//     syn val: i64 on {start};"),
        ],
        productions::lines(&outline, &names, &ranking.precs),
    ];
    let indent = |lines: &Vec<String>| -> String {
        lines.iter().map(|line| format!("        {line}\n")).collect()
    };
    let rules = Vec::from_iter(sections.iter().filter(|lines| !lines.is_empty()).map(indent));
    let rules = rules.join("\n");
    let text = format!(
        "use attrgram::grammar;\n\n#[grammar]\npub mod {module} {{\n    rules! {{\n{rules}    }}\n}}\n"
    );
    Scaffold { text, warnings: outline.warnings }
}

fn token_lines(outline: &Outline, names: &Names) -> Vec<String> {
    let line = |terminal: usize| {
        let pattern = outline.grammar.patterns[terminal].as_ref()?;
        Some(format!("token {} = {};", names.terminals[terminal], raw_string(pattern)))
    };
    outline.used_terminals().into_iter().filter_map(line).collect()
}

/// A Rust literal, which is raw unless the text has characters that cannot be shown.
fn raw_string(text: &str) -> String {
    if printable(text) != text || text.contains(char::is_control) || text.contains("\"#") {
        format!("{text:?}")
    } else if text.contains('"') {
        format!("r#\"{text}\"#")
    } else {
        format!("r\"{text}\"")
    }
}
