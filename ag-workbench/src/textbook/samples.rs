//! Hides the comments of a sample, since the language of a definition has none.

/// What opens a comment, which runs to the end of its line.
const OPENERS: [&str; 5] = ["//", "#", "/*", "(*", "--"];

/// The sample with a blank for each byte of a comment. A comment starts with `expect`, or is a
/// whole line whose opener cannot start any of the `terminals`.
pub fn without_comments(text: &str, terminals: &[String]) -> String {
    let is_free = |opener: &&str| !terminals.iter().any(|own| own.starts_with(&opener[..1]));
    let mut free = Vec::from_iter(OPENERS.into_iter().filter(is_free));
    if !terminals.iter().any(|own| own == "//") {
        free.push("//");
    }
    let mut kept = String::with_capacity(text.len());
    for whole in text.split_inclusive('\n') {
        let line = whole.trim_end_matches('\n');
        let content = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let start = match free.iter().any(|opener| content.starts_with(opener)) {
            true => line.len() - content.len(),
            false => expectation(line).unwrap_or(line.len()),
        };
        kept.push_str(&line[..start]);
        kept.push_str(&" ".repeat(line.len() - start));
        kept.push_str(&whole[line.len()..]);
    }
    kept
}

/// Where the first comment with an expectation opens.
fn expectation(line: &str) -> Option<usize> {
    line.to_ascii_lowercase().match_indices("expect").find_map(|(at, _)| {
        let before = line[..at].trim_end();
        OPENERS.iter().find_map(|opener| before.strip_suffix(opener)).map(str::len)
    })
}
