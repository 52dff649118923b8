//! How soon a language server gives its first answer, and how much memory it has taken by then.
//!
//! The server is this program, started again with [`ARGUMENT`].

use std::io::BufReader;
use std::path::Path;
use std::process::{self, Command, ExitCode, Stdio};
use std::time::Instant;
use std::{env, fs};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::program::{self, CLASSES_IN_A_FILE, REFERENCES_IN_A_CLASS};
use super::spec::classes;

pub const ARGUMENT: &str = "--serve";
const FILES: usize = if cfg!(debug_assertions) { 50 } else { 1000 };
const ROUNDS: usize = 5;

pub fn serve() -> ExitCode {
    attrgram::lsp::serve(classes::Workspace::new(), &["cls"])
}

pub fn run() {
    let root = env::temp_dir().join(format!("attrgram-bench-{}", process::id()));
    fs::create_dir_all(&root).unwrap();
    let files = program::files(FILES);
    for (name, text) in &files {
        fs::write(root.join(name), text).unwrap();
    }
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| session(&root, &files[0])));
    fs::remove_dir_all(&root).unwrap();

    let lines: usize = files.iter().map(|(_, text)| text.lines().count()).sum();
    let classes = FILES * CLASSES_IN_A_FILE;
    let references = classes * REFERENCES_IN_A_CLASS;
    println!(
        "Input: {FILES} files, {lines} lines, {classes} classes, {references} references between \
         files. Rounds: {ROUNDS}.\n"
    );
    println!("| | median, ms | range, ms | peak resident memory so far, MB |\n|---|--:|--:|--:|");
    for (index, Step { name, .. }) in rounds[0].iter().enumerate() {
        let mut times = Vec::from_iter(rounds.iter().map(|steps| steps[index].seconds * 1e3));
        times.sort_by(f64::total_cmp);
        let peak = rounds.iter().filter_map(|steps| steps[index].peak_bytes).max();
        let peak = peak.map_or("unknown".into(), |bytes| format!("{:.0}", bytes as f64 / 1e6));
        let (median, least, most) = (times[ROUNDS / 2], times[0], times[ROUNDS - 1]);
        println!("| {name} | {median:.1} | {least:.1}–{most:.1} | {peak} |");
    }
}

struct Step {
    name: &'static str,
    seconds: f64,
    peak_bytes: Option<u64>,
}

/// Starts a server, and asks about the class that the second line of a file names.
fn session(root: &Path, (name, text): &(String, String)) -> Vec<Step> {
    let mut start = Instant::now();
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let (mut input, id) = (server.stdin.take().unwrap(), server.id());
    let mut output = BufReader::new(server.stdout.take().unwrap());
    let mut ask = |before: &[(&str, Value)], method: &str, params: Value| {
        for (method, params) in before {
            Message::from(Notification::new((*method).into(), params)).write(&mut input).unwrap();
        }
        Message::from(Request::new(1.into(), method.into(), params)).write(&mut input).unwrap();
        loop {
            match Message::read(&mut output).unwrap().unwrap() {
                Message::Response(response) => return response.response_result.unwrap(),
                Message::Notification(own) => assert_eq!(own.params["diagnostics"], json!([])),
                Message::Request(_) => {}
            }
        }
    };
    let mut steps = Vec::new();
    let mut note = |name| {
        steps.push(Step {
            name,
            seconds: start.elapsed().as_secs_f64(),
            peak_bytes: peak_bytes(id),
        });
        start = Instant::now();
    };

    let folder = format!("file://{}", root.display());
    let uri = format!("{folder}/{name}");
    let wanted = text.lines().nth(1).unwrap().split_whitespace().next().unwrap();
    let at = json!({
        "textDocument": { "uri": uri },
        "position": { "line": 1, "character": 3 },
        "context": { "includeDeclaration": false },
    });
    let home: usize = wanted[1..].split('_').next().unwrap().parse().unwrap();
    let is_right = |found: &Value| found[0]["uri"] == format!("{folder}/file{home:04}.cls");

    ask(&[], "initialize", json!({ "rootUri": folder, "capabilities": {} }));
    let document = json!({ "uri": uri, "languageId": "classes", "version": 1, "text": text });
    let opening =
        [("initialized", json!({})), ("textDocument/didOpen", json!({ "textDocument": document }))];
    assert!(is_right(&ask(&opening, "textDocument/definition", at.clone())));
    note("from the start of the process to the first definition");

    assert!(ask(&[], "textDocument/hover", at.clone()).to_string().contains(wanted));
    note("hover");
    assert!(ask(&[], "textDocument/completion", at.clone()).to_string().contains(wanted));
    note("completion");
    assert!(ask(&[], "textDocument/semanticTokens/full", at.clone())["data"][0].is_number());
    note("the colours of a file");
    assert!(ask(&[], "textDocument/references", at.clone()).as_array().unwrap().len() >= 2);
    note("references");

    let change = json!({
        "textDocument": { "uri": uri, "version": 2 },
        "contentChanges": [{ "text": format!("{text}class Added {{ }}\n") }],
    });
    assert!(is_right(&ask(&[("textDocument/didChange", change)], "textDocument/definition", at)));
    note("an edit, and a definition");

    ask(&[], "shutdown", Value::Null);
    drop(input);
    assert!(server.wait().unwrap().success());
    steps
}

/// Only Linux tells it.
fn peak_bytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kibibytes.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
