//! A server that has answered after each change ends with the answers of one that has not.
//!
//! It has no root, so it reads no files.

#![no_main]

use attrgram_fuzz::Language;
use attrgram_lsp::__private::{Connection, Message, run};
use fastrand::Rng;
use serde_json::{Value, json};

const URIS: [&str; 3] = ["untitled:a", "untitled:b", "untitled:c"];
const ENCODINGS: [&str; 3] = ["utf-8", "utf-16", "utf-32"];
const INSERTIONS: [&str; 10] = ["", "", "\n", "\r\n", "\r", "é", "😀", "\u{feff}", "\"", " a"];
const METHODS: [&str; 13] = [
    "textDocument/codeAction",
    "textDocument/completion",
    "textDocument/definition",
    "textDocument/documentHighlight",
    "textDocument/documentSymbol",
    "textDocument/foldingRange",
    "textDocument/hover",
    "textDocument/prepareRename",
    "textDocument/references",
    "textDocument/rename",
    "textDocument/selectionRange",
    "textDocument/semanticTokens/full",
    "workspace/symbol",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((language, seeds)) = attrgram_fuzz::script(data) else { return };
    let rng = &mut Rng::with_seed(data[0].into());
    let capabilities = json!({
        "general": { "positionEncodings": [rng.choice(ENCODINGS)] },
        "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": rng.bool() } },
    });
    let hello =
        json!({ "id": 0, "method": "initialize", "params": { "capabilities": capabilities } });
    let mut busy = vec![hello, open(URIS[0], language, rng)];
    let mut quiet = busy.clone();
    for seed in seeds {
        rng.seed(seed);
        let change = notification(language, rng);
        quiet.push(change.clone());
        busy.extend([change, request(rng.choice(METHODS).unwrap(), rng)]);
    }
    let questions = METHODS.map(|method| request(method, rng));
    let [busy, quiet] = [busy, quiet].map(|mut messages| {
        messages.extend(questions.clone());
        let mut answers = serve(language, messages);
        answers.split_off(answers.len() - questions.len())
    });
    for ((busy, quiet), question) in busy.iter().zip(&quiet).zip(&questions) {
        assert_eq!(busy, quiet, "{question}");
    }
});

/// The responses of a server that finds all the messages waiting.
fn serve(language: &Language, messages: Vec<Value>) -> Vec<Value> {
    let (editor, server) = Connection::memory();
    for message in messages.into_iter().chain([json!({ "method": "exit" })]) {
        editor.sender.send(serde_json::from_value::<Message>(message).unwrap()).unwrap();
    }
    run(&server, (language.new_workspace)(), &[]);
    editor.receiver.try_iter().map(|response| json!(response)).collect()
}

fn open(uri: &str, language: &Language, rng: &mut Rng) -> Value {
    let text = rng.choice(language.samples);
    let document = json!({ "uri": uri, "languageId": "x", "version": 1, "text": text });
    json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } })
}

fn notification(language: &Language, rng: &mut Rng) -> Value {
    let uri = uri(rng);
    let document = json!({ "uri": uri, "version": 2 });
    let words = Vec::from_iter(rng.choice(language.samples).unwrap().split_inclusive(' '));
    let text = if rng.bool() { rng.choice(words) } else { rng.choice(INSERTIONS) };
    match rng.u8(..10) {
        0 | 1 => open(uri, language, rng),
        2 => json!({ "method": "textDocument/didClose", "params": { "textDocument": document } }),
        _ => {
            let changes = json!([{ "range": range(rng), "text": text }]);
            let params = json!({ "textDocument": document, "contentChanges": changes });
            json!({ "method": "textDocument/didChange", "params": params })
        }
    }
}

/// It has the parameters of every method.
fn request(method: &str, rng: &mut Rng) -> Value {
    let range = range(rng);
    let params = json!({
        "textDocument": { "uri": uri(rng) },
        "position": range["start"],
        "positions": [range["start"], range["end"]],
        "range": range,
        "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
        "newName": rng.choice(["fresh", "a", "end", "", "é é"]),
        "query": rng.choice(["", "m", "é"]),
    });
    json!({ "id": 1, "method": method, "params": params })
}

/// Mostly the first.
fn uri(rng: &mut Rng) -> &'static str {
    if rng.bool() { URIS[0] } else { rng.choice(URIS).unwrap() }
}

/// Mostly a short one. It may lie past the end, or run backwards.
fn range(rng: &mut Rng) -> Value {
    let mut number = |most| if rng.u8(..20) == 0 { u32::MAX } else { rng.u32(..most) };
    let (line, character) = (number(2).saturating_mul(number(12)), number(60));
    let end = json!({ "line": line.wrapping_add(number(1)), "character": character.wrapping_add(number(4)) });
    json!({ "start": { "line": line, "character": character }, "end": end })
}
