//! `--help`: the commands in groups, each with an example. clap alone lists them under one heading.

use clap::Command;

/// A heading, and an example of each command under it. Its first word names the command.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Start", &["list", "new expr"]),
    (
        "Run a spec",
        &[
            "eval calc -e '23*5+4$'",
            "repl desk_calculator",
            "why decl -e 'real a, b' --at 1:6 in",
            "lsp sums.rs --extension sum",
        ],
    ),
    (
        "Check a spec",
        &[
            "check binary_fractions",
            "graph declarations -e 'real x, y'",
            "test expr.rs scopes.expr",
            "grade cases.toml submissions/",
        ],
    ),
    (
        "Study a grammar",
        &[
            "table desk_calculator --method slr",
            "parse desk_calculator -e '3 * 5' --show trace",
            "transform desk_calculator --left-recursion",
        ],
    ),
    ("Other", &["expand calc", "completions bash"]),
];

const NAME_WIDTH: usize = 13;

pub fn with_examples(mut agc: Command) -> Command {
    let style = *agc.get_styles().get_header();
    let mut groups = String::new();
    for (heading, examples) in GROUPS {
        groups += &format!("{style}{heading}:{style:#}\n");
        for example in examples {
            let name = name_in(example);
            let about = agc.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("each example is of a documented command");
            groups += &format!("  {name:NAME_WIDTH$}{about}\n");
            groups += &format!("  {:NAME_WIDTH$}  agc {example}\n", "");
            agc = agc.mut_subcommand(name, |command| with_example(command, example));
        }
        groups.push('\n');
    }
    let usage = "{about}\n\n{usage-heading} {usage}";
    agc.help_template(format!(
        "{usage}\n\n{groups}{style}Options:{style:#}\n{{options}}{{after-help}}"
    ))
}

fn name_in(example: &str) -> &str {
    example.split_once(' ').map_or(example, |(name, _)| name)
}

fn with_example(command: Command, example: &str) -> Command {
    let own = command.get_after_help().map(|text| format!("{text}\n\n")).unwrap_or_default();
    command.after_help(format!("{own}Example: agc {example}"))
}
