//! `--format tikz` and `--format latex`, through pdflatex. Without it only the text is checked, unless
//! `ATTRGRAM_REQUIRE_LATEX` is set.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

const GRAMMARS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/grammars");

/// Terminals that would break LaTeX, or run in it, if they were not escaped.
const AWKWARD: &[&str] = &[
    r"\errmessage{ran}",
    r"\end{document}",
    "^^5cstop",
    "#$%&_~^{",
    "}",
    r"\\",
    "[x]",
    "*",
    "--",
    "!`?`<<>>|,,'",
    "a  b",
    "\u{1b}\u{7f}\u{202e}",
    "αΩά→•↑↓⊣x₁²′«»…",
    "éñçőżłąßíÅșe\u{301}",
    "ж漢🦀ع",
    "\u{301}\u{200b}",
];

fn agc(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_agc")).args(arguments).current_dir(GRAMMARS).output().unwrap()
}

#[track_caller]
fn printed(arguments: &[&str], format: &str) -> String {
    let output = agc(&[arguments, &["--format", format]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let file = String::from_utf8(output.stdout).unwrap();
    assert!(file.is_ascii(), "{file}");
    file
}

fn scratch(name: &str, text: &str) -> String {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("latex");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).display().to_string()
}

/// The log of a run that had no error and lacked no character, if there is a pdflatex.
fn compiled(name: &str, text: &str) -> Option<String> {
    let path = PathBuf::from(scratch(name, text));
    let mut command = Command::new("pdflatex");
    command.args(["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name]);
    let Ok(output) = command.current_dir(path.parent().unwrap()).output() else {
        assert!(std::env::var_os("ATTRGRAM_REQUIRE_LATEX").is_none(), "pdflatex is missing");
        return None;
    };
    let log = String::from_utf8_lossy(&fs::read(path.with_extension("log")).unwrap()).into_owned();
    assert!(output.status.success() && !log.contains("Missing character"), "{log}");
    Some(log.replace('\n', ""))
}

fn awkward_grammar(name: &str) -> String {
    let quoted = |text: &&str| format!("\"{}\"", text.replace('\\', r"\\"));
    let terminals = Vec::from_iter(AWKWARD.iter().map(quoted)).join(" | ");
    scratch(name, &format!("S' -> S' <an item_é> | ε\n<an item_é> -> {terminals}\n"))
}

#[test]
fn every_kind_of_figure_fits_into_one_document() {
    let grammar = &awkward_grammar("awkward.bnf");
    let input = &AWKWARD.join(" ");
    let definition =
        &scratch("term.sdd", "S -> id  { S.t = node(\"%_{\", leaf(id, id.lexeme)) }\n");
    let signs = ('\u{a1}'..='\u{17f}').chain('\u{391}'..='\u{3f6}').chain('\u{2010}'..='\u{22ff}');
    let signs = Vec::from_iter(signs.chain('\u{27e8}'..='\u{27f9}'));
    let words = signs.chunks(30).map(|word| format!("\"{}\"", String::from_iter(word)));
    let alphabet = &scratch("alphabet.bnf", &format!("S -> {}\n", Vec::from_iter(words).join(" ")));

    let pictures: &[&[&str]] = &[
        &["eval", "decl", "-e", "real a, b", "--only", "type,in", "--arrows"],
        &["eval", "calc", "-e", "2*3$", "--depth", "2"],
        &["eval", definition, "-e", "x"],
        &["eval", definition, "-e", "x", "--attr", "t"],
        &["parse", "etf.bnf", "-e", "id * id + id * id", "--show", "ast", "--dag"],
        &["graph", "decl", "-e", "real a, b"],
        &["graph", definition],
        &["parse", grammar, "-e", input],
        &["parse", "ambiguous.bnf", "-e", "id + id + id", "--show", "all-trees"],
        &["table", "etf.bnf", "--method", "slr"],
        &["table", grammar, "--method", "lr0"],
    ];
    let tables: &[&[&str]] = &[
        &["table", alphabet],
        &["table", grammar, "--method", "ll1"],
        &["table", grammar, "--method", "lalr"],
        &["parse", grammar, "-e", input, "--show", "derivation"],
        &["parse", grammar, "-e", input, "--show", "trace", "--method", "lalr"],
        &["parse", "etf.bnf", "-e", "id", "--show", "left"],
        &["transform", grammar],
    ];
    let pictures = pictures.iter().map(|arguments| printed(arguments, "tikz"));
    let tables = tables.iter().map(|arguments| printed(arguments, "latex"));
    let mut document =
        String::from("\\documentclass{article}\\usepackage{tikz}\\begin{document}\n");
    for (number, file) in pictures.chain(tables).enumerate() {
        scratch(&format!("part{number}.tex"), &file);
        document += &format!("\\input{{part{number}}}\n");
    }

    // A picture and a table that were cut out, and a whole file as the argument of a command.
    for (format, kind) in [("tikz", "tikzpicture"), ("latex", "tabular")] {
        let file = printed(&["table", "ambiguous.bnf", "--method", "slr"], format);
        let block = &file[file.find(&format!("\\begin{{{kind}}}")).unwrap()..];
        let block = block.split("}\\agshow").next().unwrap();
        document += &format!("\\noindent\\resizebox{{5cm}}{{!}}{{{block}}}\n\n");
        document += &format!("\\long\\def\\pasted{{{file}}}\\pasted\n");
        // Beamer looks for the end of a frame by counting these.
        let bare = |command| file.lines().filter(|line| line.trim().starts_with(command)).count();
        assert_eq!(bare(r"\begin{document}"), bare(r"\end{document}"));
    }
    if let Some(log) = compiled("whole.tex", &(document + "\\typeout{the end}\\end{document}\n")) {
        assert!(log.contains("the end") && !log.contains("Overfull"), "{log}");
    }
}

#[test]
fn a_file_compiles_alone_with_a_page_for_each_block() {
    // Productions, sets, items, the table and its conflict.
    let tables = printed(&["table", "dangling_else.bnf", "--method", "slr"], "latex");
    if let Some(log) = compiled("tables.tex", &tables) {
        assert!(log.contains("(5 pages"), "{log}");
    }
    // At its own size this would be wider than any length in TeX.
    let word = "w".repeat(100);
    let grammar = scratch("wide.bnf", &format!("S ->{}\n", format!(" {word}").repeat(40)));
    let wide = printed(&["parse", &grammar, "-e", &word.repeat(40)], "tikz");
    if let Some(log) = compiled("wide.tex", &wide) {
        assert!(log.contains("(1 page"), "{log}");
    }
}

#[test]
fn tables_have_the_entries_of_the_text() {
    let table = printed(&["table", "ambiguous.bnf", "--method", "slr"], "latex");
    let text = agc(&["table", "ambiguous.bnf", "--method", "slr"]).stdout;
    let text = String::from_utf8(text).unwrap();
    let rows = Vec::from_iter(text.lines().filter(|line| line.contains('│')).skip(1));
    assert!(rows.len() > 4);
    let words = |line: &str| {
        let line = line.replace(r"\fbox{\textbf{", "");
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '/');
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from))
    };
    for row in rows {
        let is_marked = |line: &str| line.contains(r"\fbox") == row.contains('/');
        assert!(table.lines().any(|line| words(line) == words(row) && is_marked(line)), "{row}");
    }
    let trace =
        printed(&["parse", "etf.bnf", "-e", "id", "--show", "trace", "--method", "slr"], "latex");
    assert!(trace.contains(r"0~5 & \underline{\texttt{id}} & "), "{trace}");
}

#[test]
fn what_tex_cannot_hold_is_refused() {
    let long = "id + ".repeat(3000) + "id";
    for (show, part) in [("tree", "too large for TeX"), ("trace", "the limit is 15000")] {
        let output = agc(&["parse", "etf.bnf", "-e", &long, "--show", show, "--format", "latex"]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(output.stdout.is_empty() && message.contains(part), "{message}");
    }
}
