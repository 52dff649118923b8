//! Rewords advice about the command line for the page.

/// What a message says, and what the page has in its place.
const REWORDINGS: [(&str, &str); 14] = [
    ("this command compiles no Rust", "the playground compiles no Rust"),
    (", and `agc parse --show all-trees` draws them", ""),
    ("`--show all-trees` lists its trees", "the Tree tab lets you choose among its trees"),
    ("; `--show all-trees` tries every way", ""),
    ("try `--method backtrack`", "try the method Backtracking"),
    ("raise `--max-steps`, or leave out `--method`", "try a shorter input, or another method"),
    ("; without `--method`, any grammar parses", ""),
    ("which `--syntax yacc` reads", "so choose that under “Read as”"),
    ("add `--syntax ebnf`", "choose that under “Read as”"),
    ("agc reads only", "the playground reads only"),
    ("given with `--set`", "given in the field below the input"),
    ("`agc check` can judge them", "the Class tab judges them"),
    ("the grammar as a grammar", "the grammar"),
    ("`agc transform the grammar ", "`agc transform FILE "),
];

/// The same for advice with a name in it: how it starts, how it ends, and what takes its place.
const SPANS: [(&str, &str, &str); 3] = [
    ("with `--set ", "=VALUE`", "in the field below the input"),
    ("`agc table the grammar ", "` shows it", "the Tables tab shows it"),
    ("choose one, as in the grammar:", "", "keep only one of them"),
];

pub fn for_the_page(message: &str) -> String {
    let mut message = message.to_owned();
    for (old, new) in REWORDINGS {
        message = message.replace(old, new);
    }
    for (start, end, new) in SPANS {
        let Some((before, rest)) = message.split_once(start) else { continue };
        let after = if end.is_empty() { Some("") } else { rest.split_once(end).map(|own| own.1) };
        if let Some(after) = after {
            message = format!("{before}{new}{after}");
        }
    }
    message
}
