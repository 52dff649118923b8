//! The answer to each request.

use attrgram_specs::{calc, classes};
use serde_json::{Value, json};

use super::client::{Editor, each};
use super::modules;

/// The protocol's number for that kind of completion.
const VARIABLE: u8 = 6;

fn in_classes(folder: &str) -> Editor {
    Editor::new(folder, &[]).serving(classes::Workspace::new)
}

fn in_modules(folder: &str) -> Editor {
    let files = [
        ("a b/lib.x", "\u{feff}var one, twö\r\n"),
        ("user.x", "import twö\nshow \"🦀\" twö\n"),
        (".hidden/lib.x", "var hidden\n"),
        ("lib.y", "var foreign\n"),
    ];
    Editor::new(folder, &files).serving(modules::Workspace::new)
}

#[test]
fn diagnostics_have_their_labels_and_fixes() {
    let mut editor = in_classes("diagnostics");
    editor.open("main.x", "class A { }\nclass A { }");
    let found = editor.diagnostics("main.x");
    assert_eq!(editor.places(&found), ["main.x:1:0 class A { }"]);
    assert_eq!((each(&found, "code"), &found[0]["severity"]), (vec!["twice"], &json!(1)));
    let label = &found[0]["relatedInformation"][0];
    assert_eq!(label["message"], "first declared here");
    assert_eq!(editor.places(&json!([label["location"]])), ["main.x:0:0 class A { }"]);

    let mut editor = in_modules("fixes");
    let actions = editor.ask("codeAction", "import th|ree\n");
    assert_eq!(each(&actions, "title"), ["remove it"]);
    let edits = &actions[0]["edit"]["changes"][editor.uri("main.x")];
    assert_eq!(editor.places(edits)[0].trim_end(), "main.x:0:0 import three");
    assert_eq!(editor.ask("codeAction", "import o|ne\n"), json!([]));
}

#[test]
fn names_lead_across_files_and_through_broken_text() {
    let mut editor = in_modules("navigation");
    let found = editor.ask("definition", "show show\nimport twö|\n");
    assert_eq!(editor.places(&found), ["a b/lib.x:0:9 twö"]);
    let found = editor.ask("references", "import |twö\n");
    assert_eq!(editor.places(&found), ["a b/lib.x:0:9 twö", "main.x:0:7 twö", "user.x:0:7 twö"]);
    let found = editor.ask("documentHighlight", "var a, b\nshow a |b b\n");
    assert_eq!(editor.places(&found), ["main.x:0:7 b", "main.x:1:7 b", "main.x:1:9 b"]);
    assert_eq!((&found[0]["kind"], &found[1]["kind"]), (&json!(3), &json!(2)));
    for name in ["hidden", "foreign"] {
        let found = editor.ask("definition", &format!("import |{name}\n"));
        assert_eq!(editor.places(&found), [format!("main.x:0:7 {name}")]);
    }
    assert_eq!(editor.ask("definition", "show unkn|own\n"), Value::Null);
    let found = editor.ask("definition", "show at pl|ace\n");
    assert_eq!(editor.places(&found), ["main.x:0:5 at place"]);
}

#[test]
fn rename_follows_imports_and_refuses_what_is_no_name() {
    let mut editor = in_modules("rename");
    let mut rename =
        |text, new| editor.call_at("rename", "main.x", text, json!({ "newName": new }));
    for (text, new, why) in [
        ("import |one\n", "show", "cannot be a name"),
        ("import |one\n", "a b", "cannot be a name"),
        ("import |one\n", "", "cannot be a name"),
        ("show at |one\n", "new", "nothing declares"),
        ("sh|ow one\n", "new", "no name here"),
    ] {
        let response = rename(text, new);
        assert!(response["error"]["message"].as_str().unwrap().contains(why), "{response}");
    }
    let response = rename("import twö\nshow one |twö\n", "new");
    let mut places = Vec::new();
    for (uri, edits) in response["result"]["changes"].as_object().unwrap() {
        places
            .extend(edits.as_array().unwrap().iter().map(|edit| editor.place(uri, &edit["range"])));
    }
    places.sort();
    let expected = ["a b/lib.x:0:9", "main.x:0:7", "main.x:1:9", "user.x:0:7", "user.x:1:10"];
    assert_eq!(places, expected.map(|place| format!("{place} twö")));
    assert_eq!(editor.ask("prepareRename", "var ab|c\n")["start"]["character"], 4);
}

#[test]
fn symbols_nest_and_are_found_in_every_file() {
    let mut editor = in_classes("outline");
    let outline = editor.ask("documentSymbol", "class A { int x; class B { A a; } }\nclass C { ");
    assert_eq!(each(&outline, "name"), ["A", "C"]);
    assert_eq!(each(&outline[0]["children"], "name"), ["x", "B"]);
    assert_eq!(each(&outline[0]["children"][1]["children"], "name"), ["a"]);
    assert_eq!((&outline[0]["kind"], &outline[0]["children"][0]["kind"]), (&json!(5), &json!(8)));
    editor.open("other.x", "class Cab { }");
    let found = editor.call("workspace/symbol", json!({ "query": "c" }));
    assert_eq!(each(&found["result"], "name"), ["C", "Cab"]);

    let mut editor = in_modules("symbols");
    let found = editor.call("workspace/symbol", json!({ "query": "TÖ" }))["result"].take();
    let locations = json!([found[0]["location"], found[1]["location"]]);
    assert_eq!(editor.places(&locations), ["a b/lib.x:0:9 twö", "user.x:0:7 twö"]);
}

#[test]
fn hover_is_stated_or_shows_values() {
    let hover = in_classes("hover").ask("hover", "class A extends B { |A a; } class B { }");
    assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "class A extends B" }));
    let mut editor = Editor::new("values", &[]).serving(calc::Workspace::new);
    let hover = editor.ask("hover", "2 |* 21 + 1");
    assert!(hover["contents"]["value"].as_str().unwrap().contains(".val = 42"), "{hover}");
    assert_eq!(editor.places(&json!([hover])), ["main.x:0:0 2 * 21"]);
}

#[test]
fn completion_offers_what_can_come_next() {
    let mut editor = in_classes("completion");
    let start = "class A { int size; } class B extends A { A link; ";
    for (rest, expected) in [
        ("| }", &["A", "B", "link", "size", "class", "int"][..]),
        ("li| }", &["A", "B", "link", "size", "class", "int"]),
        ("int| }", &["A", "B", "link", "size", "class", "int"]),
        ("link.| }", &["size"]),
        ("link.s|i = 1; }", &["size"]),
        ("= = ; link = new A; link.|\n size = 1; }", &["size"]),
        ("link = |", &["A", "B", "link", "size", "new"]),
        ("} class C |", &["extends"]),
        ("} class C ex| { }", &["extends"]),
        ("} class |", &[]),
        ("// a comment |\n }", &[]),
    ] {
        let items = editor.ask("completion", &format!("{start}{rest}"));
        assert_eq!(each(&items, "label"), expected, "{rest}");
    }
    assert_eq!(each(&editor.ask("completion", "|"), "label"), ["class", "int"]);

    let mut editor = in_modules("completion_in_files");
    let items = editor.ask("completion", "import o|\n");
    assert_eq!(each(&items, "label"), ["one", "twö"]);
    assert_eq!(editor.places(&json!([items[0]["textEdit"]])), ["main.x:0:7 o"]);
    let items = editor.ask("completion", "var a\nblock:\n  show |\n");
    assert_eq!(each(&items, "label"), ["a", "at"]);
    let items = editor.ask("completion", "block:\n  |\n");
    assert_eq!(each(&items, "label"), ["block", "import", "show", "var"]);
    // A soft keyword is a name wherever it cannot be the keyword.
    let items = editor.ask("completion", "var block\nblock:\n  show block bl|\n");
    assert_eq!(each(&items, "label"), ["block", "at"]);
    assert_eq!(items[0]["kind"], json!(VARIABLE));
    // The name that was put in is gone again.
    assert_eq!(editor.ask("completion", "import |\n")[0]["label"], "one");
    assert_eq!(editor.call("workspace/symbol", json!({ "query": "q" }))["result"], json!([]));
}

#[test]
fn colours_follow_declarations_and_looks() {
    let mut editor = in_modules("colours");
    let legend =
        editor.response(1)["result"]["capabilities"]["semanticTokensProvider"]["legend"].take();
    let found =
        editor.ask("semanticTokens/full", "import one # 🦀\r\nshow \"a\r\n🦀\" one\r\n# end");
    let data = Vec::from_iter(found["data"].as_array().unwrap().iter().filter_map(Value::as_u64));
    let (mut line, mut start) = (0, 0);
    let mut shown = Vec::new();
    for token in data.chunks(5) {
        line += token[0];
        start = token[1] + if token[0] == 0 { start } else { 0 };
        let at = |character| json!({ "line": line, "character": character });
        let range = json!({ "start": at(start), "end": at(start + token[2]) });
        let place = editor.place(&editor.uri("main.x"), &range);
        let kind = legend["tokenTypes"][token[3] as usize].as_str().unwrap();
        shown.push(format!("{kind} {} {}", token[4], place.split_once(' ').unwrap().1));
    }
    let expected = [
        "keyword 0 import",
        "variable 3 one",
        "comment 0 # 🦀",
        "keyword 0 show",
        "string 0 \"a",
        "string 0 🦀\"",
        "variable 2 one",
        "comment 0 # end",
    ];
    assert_eq!(shown, expected);
}

#[test]
fn folds_and_selections_follow_the_tree() {
    let lines = |folds: Value| {
        let lines = |fold: &Value| format!("{}-{}", fold["startLine"], fold["endLine"]);
        Vec::from_iter(folds.as_array().unwrap().iter().map(lines))
    };
    let mut editor = in_classes("structure");
    let text = "// one\n// two\nint x;\nclass A {\n class B {\n  int y;\n }\n}\n";
    assert_eq!(lines(editor.ask("foldingRange", text)), ["0-1", "3-6", "4-5"]);
    let mut selection = editor.ask("selectionRange", "class A { a.b|c = 1; }\n")[0].take();
    for expected in ["12 bc", "10 a.bc", "10 a.bc = 1;", "0 class A { a.bc = 1; }"] {
        assert_eq!(editor.places(&json!([selection])), [format!("main.x:0:{expected}")]);
        selection = selection["parent"].take();
    }
    let text = "block:\n  var a\n  var b\n\nvar c\n";
    assert_eq!(lines(in_modules("folds").ask("foldingRange", text)), ["0-2"]);
}

#[test]
fn every_request_is_answered_anywhere_in_damaged_text() {
    let methods = [
        "hover",
        "completion",
        "definition",
        "references",
        "documentHighlight",
        "documentSymbol",
        "foldingRange",
        "selectionRange",
        "semanticTokens/full",
        "codeAction",
    ];
    let samples = [
        (
            in_classes("damaged_classes"),
            "class Ä { int x; // 🦀\r\n Ä a; a.x = 1; }\rclass B extends Ä { }",
        ),
        (
            in_modules("damaged_modules"),
            "\u{feff}import one\nblock:\r\n  var a, b # c\n  show \"🦀\" a\n",
        ),
    ];
    let mut rng = fastrand::Rng::with_seed(21);
    for (mut editor, sample) in samples {
        for _ in 0..60 {
            let mut chars = Vec::from_iter(sample.chars());
            for _ in 0..rng.usize(..4) {
                let moved = chars.remove(rng.usize(..chars.len()));
                chars.insert(rng.usize(..=chars.len()), moved);
            }
            chars.truncate(rng.usize(..chars.len() * 2));
            chars.insert(rng.usize(..=chars.len()), '|');
            for method in methods {
                editor.ask(method, &String::from_iter(&chars));
            }
        }
    }
}

#[test]
fn deep_nesting_gives_json_that_can_be_read() {
    let text = format!("{}|int x;{}", "class A { ".repeat(2000), "}".repeat(2000));
    let mut editor = in_classes("deep");
    for method in ["documentSymbol", "selectionRange"] {
        let result = editor.ask(method, &text);
        assert_eq!(serde_json::from_str::<Value>(&result.to_string()).unwrap(), result);
    }
}
