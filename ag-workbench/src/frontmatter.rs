//! The manifest at the top of a Rust file, between two lines of dashes, as cargo's scripts have it.

/// The fewest dashes in a fence.
const FENCE: &str = "---";

/// Takes the frontmatter out of a file, and gives the Rust and the manifest. Each has blanks in place
/// of the other, so no line or offset moves. `None` if there is none, or it is never closed.
pub fn split(text: &str) -> Option<(String, String)> {
    let mut lines = text.split_inclusive('\n').scan(0, |offset, line| {
        let start = *offset;
        *offset += line.len();
        Some((start, line))
    });
    let is_shebang = |start: usize, line: &str| start == 0 && line.starts_with("#!/");
    let (open, opener) =
        lines.find(|&(start, line)| !line.trim().is_empty() && !is_shebang(start, line))?;
    let dashes = opener.len() - opener.trim_start_matches('-').len();
    if dashes < FENCE.len() || !matches!(opener[dashes..].trim(), "" | "cargo") {
        return None;
    }
    let (close, closer) = lines.find(|(_, line)| line.trim_end() == &opener[..dashes])?;
    let inside = open + opener.len();
    let after = close + closer.len();
    let rust = blanked(&text[..after]) + &text[after..];
    let manifest = blanked(&text[..inside]) + &text[inside..close];
    Some((rust, manifest))
}

/// Whether a file starts with a fence that [`split`] has left in it.
pub fn is_left_in(text: &str) -> bool {
    text.trim_start().starts_with(FENCE)
}

fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn the_parts_keep_their_places() {
        let text = "#!/bin/agc\n\n----cargo\né = '''\n---\n'''\n---- \nmod m {}";
        let (rust, manifest) = split(text).unwrap();
        assert_eq!(rust.trim_start(), "mod m {}");
        assert_eq!((rust.len(), rust.lines().count()), (text.len(), text.lines().count()));
        assert_eq!(manifest.trim(), "é = '''\n---\n'''");
        assert_eq!(manifest.find('é'), text.find('é'));
    }

    #[test]
    fn it_stands_first_and_is_closed() {
        for text in ["", "mod m {}\n---\n---\n", "---\n[dependencies]\n", "--\n--\n"] {
            assert_eq!(split(text), None, "{text}");
        }
    }
}
