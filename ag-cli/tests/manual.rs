//! The transcripts in the README and the manual show what `agc` really prints.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines up to the next
//! one are its standard output and then its standard error. Other commands belong in `sh` blocks.
//!
//! A page may have files of its own: `<!-- file: NAME -->` before a block saves it under that name.
//! Its commands then run in a folder that has only those. Other pages' commands run at the root.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PROGRAMS: [&str; 2] = ["agc ", "cargo run -p attrgram-cli -- "];
const FILE_MARK: &str = "<!-- file: ";
/// How the lines start that only the first build in a cache prints.
const PROGRESS: [&str; 3] = ["Building attrgram", "  compiled ", "Waiting for another agc"];

struct Transcript<'a> {
    line: usize,
    command: &'a str,
    output: Vec<&'a str>,
    /// The name and text of each file that is shown since the last command.
    files: Vec<(&'a str, String)>,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Relative to the root.
fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap();
    let docs = docs.map(|entry| Path::new("docs").join(entry.unwrap().file_name()));
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain(["README.md".into()]).collect()
}

fn transcripts(page: &str) -> Vec<Transcript<'_>> {
    let mut found = Vec::new();
    let mut in_console = false;
    let mut files = Vec::new();
    for (line, text) in (1..).zip(page.lines()) {
        if let Some(name) = text.strip_prefix(FILE_MARK) {
            let block = page.lines().skip(line + 1).take_while(|text| *text != "```");
            files.push((name.trim_end_matches(" -->"), Vec::from_iter(block).join("\n") + "\n"));
        } else if text.starts_with("```") {
            in_console = text == "```console";
        } else if in_console {
            match text.strip_prefix("$ ") {
                Some(command) => {
                    let files = std::mem::take(&mut files);
                    found.push(Transcript { line, command, output: Vec::new(), files });
                }
                None => found.last_mut().expect("output before a command").output.push(text),
            }
        }
    }
    found
}

/// Splits as a shell would, if blanks and single quotes were all its syntax.
fn words(arguments: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = arguments.split(|character| {
        is_quoted ^= character == '\'';
        character == ' ' && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('\'', "")).collect()
}

fn folder_for(path: &Path, page: &str) -> PathBuf {
    if !page.contains(FILE_MARK) {
        return root().to_owned();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.with_extension(""));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn printed(command: &str, folder: &Path) -> String {
    let arguments = PROGRAMS.iter().find_map(|program| command.strip_prefix(program));
    let arguments = arguments.unwrap_or_else(|| panic!("`{command}` does not run agc"));
    let mut agc = Command::new(env!("CARGO_BIN_EXE_agc"));
    agc.env("AGC_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/agc-cache"));
    let output = agc.args(words(arguments)).current_dir(folder).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let is_progress = |line: &str| PROGRESS.iter().any(|start| line.starts_with(start));
    text.split_inclusive('\n').filter(|line| !is_progress(line)).collect()
}

#[test]
fn transcripts_show_what_agc_prints() {
    let (mut count, mut stale) = (0, String::new());
    for path in pages() {
        let page = fs::read_to_string(root().join(&path)).unwrap();
        let folder = folder_for(&path, &page);
        for Transcript { line, command, output, files } in transcripts(&page) {
            for (name, text) in files {
                fs::write(folder.join(name), text).unwrap();
            }
            let actual = printed(command, &folder);
            // Editors strip blanks from the ends of lines.
            if !actual.trim_end().lines().map(str::trim_end).eq(output) {
                stale += &format!("\n{}:{line}: should be\n$ {command}\n{actual}", path.display());
            }
            count += 1;
        }
    }
    assert!(count > 0, "no transcript was found");
    assert!(stale.is_empty(), "{stale}");
}

#[test]
fn every_page_is_a_doctest() {
    let listed = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    for path in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(listed.contains(&format!("/{name}\"")), "add {} to src/lib.rs", path.display());
    }
}

/// The lines that are not in a block of code.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    let mut in_code = false;
    page.lines().filter(move |line| {
        in_code ^= line.starts_with("```");
        !in_code
    })
}

fn links(page: &str) -> impl Iterator<Item = &str> {
    let starts = prose(page).flat_map(|line| line.split("](").skip(1));
    starts.map(|rest| rest.split_once(')').map_or(rest, |(target, _)| target))
}

/// The anchors of the headings, as GitHub makes them.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    prose(page).filter(|line| line.starts_with('#')).map(|heading| {
        let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|&own| own.is_alphanumeric() || "-_".contains(own)).collect()
    })
}

#[test]
fn every_link_leads_to_one_place() {
    let mut broken = Vec::new();
    for path in pages() {
        let own = root().join(&path);
        let page = fs::read_to_string(&own).unwrap();
        for link in links(&page).filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { own.clone() } else { own.with_file_name(file) };
            let is_unique = |text: String| anchors(&text).filter(|own| own == anchor).count() == 1;
            let resolves = match anchor {
                "" => target.exists(),
                _ => fs::read_to_string(target).is_ok_and(is_unique),
            };
            if !resolves {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for path in pages().iter().filter(|path| path.starts_with("docs")) {
        let is_linked = links(&readme).any(|link| Path::new(link) == path);
        assert!(is_linked, "add {} to the README's tables", path.display());
    }
}

#[test]
fn help_has_an_example_of_each_command() {
    let help = printed("agc --help", root());
    let examples = help.lines().map(str::trim).filter(|line| line.starts_with("agc "));
    let examples = Vec::from_iter(examples);
    // A script of completions has every command.
    let script = printed("agc completions fish", root());
    let offers = script.lines().filter(|line| line.contains("needs_command"));
    let names = offers.filter_map(|line| line.split_once("-a \"")?.1.split('"').next());
    let names = Vec::from_iter(names.filter(|name| !["help", "build"].contains(name)));
    assert_eq!(names.len(), examples.len(), "{names:?}\n{help}");
    for example in examples {
        let name = &words(example)[1];
        assert!(printed(&format!("agc help {name}"), root()).contains(example), "{example}");
        // These need files of the reader's, or write one.
        if !["new", "lsp", "test", "grade"].contains(&name.as_str()) {
            let output = printed(example, root()).to_lowercase();
            assert!(!output.lines().any(|line| line.starts_with("error:")), "{example}: {output}");
        }
    }
}
