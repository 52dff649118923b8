//! The life of a server, positions, edits, and files on disk.

use std::fs;

use serde_json::{Value, json};

use super::client::{Editor, each};
use super::{ANALYSED, modules};

fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    let position = |(line, character)| json!({ "line": line, "character": character });
    json!({ "start": position(start), "end": position(end) })
}

#[test]
fn each_call_out_of_place_gets_its_error() {
    let mut editor = Editor::new("errors", &[]);
    editor.start(modules::Workspace::new);
    let code = |response: Value| response["error"]["code"].clone();
    assert_eq!(code(editor.call("workspace/symbol", json!({ "query": "" }))), -32002);
    editor.greet(json!({}));
    assert_eq!(code(editor.call("initialize", json!({}))), -32600);
    assert_eq!(code(editor.call("textDocument/formatting", json!({}))), -32601);
    assert_eq!(code(editor.call("textDocument/hover", json!({ "position": 1 }))), -32602);
    editor.notify("textDocument/didChange", json!("nonsense"));
    editor.change("never opened.x", json!([{ "text": "" }]));
    assert_eq!(editor.call_at("hover", "foreign.y", "show |a", json!({}))["result"], Value::Null);
    assert_eq!(editor.call("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(code(editor.call("workspace/symbol", json!({ "query": "" }))), -32600);
    editor.notify("exit", Value::Null);
    assert!(editor.server.unwrap().join().unwrap());

    let editor = Editor::new("abrupt", &[]).serving(modules::Workspace::new);
    editor.notify("exit", Value::Null);
    assert!(!editor.server.unwrap().join().unwrap());
}

#[test]
fn positions_count_in_the_encoding_that_was_agreed() {
    let before = "show \"é🦀\" ";
    for (offered, agreed, column) in [
        (json!(null), "utf-16", before.encode_utf16().count() as u32),
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", before.len() as u32),
        (json!(["utf-32"]), "utf-32", before.chars().count() as u32),
    ] {
        let mut editor = Editor::new(agreed, &[]);
        let id = editor.greet(json!({ "general": { "positionEncodings": offered } }));
        editor.start(modules::Workspace::new);
        assert_eq!(editor.response(id)["result"]["capabilities"]["positionEncoding"], agreed);
        editor.open("a.x", &format!("var b # 🦀\r\n{before}a\r\n"));
        assert_eq!(editor.diagnostics("a.x")[0]["range"], range((1, column), (1, column + 1)));
        editor.change(
            "a.x",
            json!([
                { "range": range((1, column), (1, column + 1)), "text": "b cd" },
                { "range": range((1, 99), (1, 99)), "text": "e" },
                { "range": range((0, 0), (0, 0)), "text": "\r\n" },
            ]),
        );
        let found = editor.diagnostics("a.x");
        assert_eq!(each(&found, "message"), ["`cde` is unknown"]);
        assert_eq!(found[0]["range"], range((2, column + 2), (2, column + 5)));
    }
}

#[test]
fn a_burst_is_analysed_once_and_a_cancelled_request_not_at_all() {
    let mut editor = Editor::new("burst", &[]);
    editor.greet(json!({}));
    editor.open("a.x", "show \"count\"\n");
    let cancelled = editor.send("workspace/symbol", json!({ "query": "" }));
    for _ in 0..5 {
        editor.change("a.x", json!([{ "range": range((0, 11), (0, 11)), "text": "s" }]));
    }
    editor.notify("$/cancelRequest", json!({ "id": cancelled }));
    editor.start(modules::Workspace::new);
    assert_eq!(editor.response(cancelled)["error"]["code"], -32800);
    assert_eq!(editor.diagnostics("a.x"), json!([]));
    assert_eq!(*ANALYSED.lock().unwrap(), ["\"countsssss\""]);
}

#[test]
fn files_on_disk_count_unless_they_are_open() {
    for can_watch in [true, false] {
        let mut editor = Editor::new(&format!("disk_{can_watch}"), &[("user.x", "import a\n")]);
        let watching = json!({ "dynamicRegistration": can_watch });
        editor.greet(json!({ "workspace": { "didChangeWatchedFiles": watching } }));
        editor.start(modules::Workspace::new);
        let report = |editor: &Editor, name| {
            if can_watch {
                let changes = json!([{ "uri": editor.uri(name), "type": 2 }]);
                editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
            }
        };
        if can_watch {
            let request = editor.take(|message| message["method"] == "client/registerCapability");
            assert!(request.to_string().contains("**/*.x"));
        }
        let faults = |editor: &mut Editor| editor.diagnostics("user.x").as_array().unwrap().len();
        assert_eq!(faults(&mut editor), 1);

        editor.save("sub/lib.x", "var a\n");
        report(&editor, "sub/lib.x");
        assert_eq!(faults(&mut editor), 0);
        editor.open("sub/lib.x", "var b\n");
        assert_eq!(faults(&mut editor), 1);
        let document = json!({ "uri": editor.uri("sub/lib.x") });
        editor.notify("textDocument/didClose", json!({ "textDocument": document }));
        assert_eq!(faults(&mut editor), 0);
        fs::remove_dir_all(editor.root.join("sub")).unwrap();
        report(&editor, "sub");
        assert_eq!(faults(&mut editor), 1);

        fs::write(editor.root.join("bad.x"), b"var \xff").unwrap();
        report(&editor, "bad.x");
        assert!(each(&editor.diagnostics("bad.x"), "message")[0].contains("UTF-8"));
    }
}

#[test]
fn a_prelude_is_seen_but_not_changed() {
    let mut editor = Editor::new("prelude", &[]).serving(|| {
        let mut workspace = modules::Workspace::new();
        workspace.set("prelude", "var print\n");
        workspace
    });
    let response = editor.call_at("rename", "a.x", "import |print\n", json!({ "newName": "b" }));
    assert!(response["error"]["message"].as_str().unwrap().contains("cannot be changed"));
    assert_eq!(editor.diagnostics("a.x"), json!([]));
}
