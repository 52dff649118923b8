//! Views, trivia, computed children and samples, on a tree of many files.

use attrgram::Trivia;
use serde_json::{Value, json};

#[attrgram::grammar(files)]
mod notes {
    rules! {
        token id = "[a-zé]+";
        skip "#[^\n]*";
        syn defs: Vec<node::Def> on Program, Def = vec![], merge |mut all, more| { all.extend(more); all };
        syn target: Option<node::Def> on Use;

        Program -> File*
        File -> Item*
        Item -> "def" Def | "use" Use as using
              | "also" id ";" { child W: Item = build::using(build::name(id.text)); ..W }
        Def -> id { Def.defs = vec![Def]; }
        Use -> id as name {
            Use.target = root->defs.iter().copied().find(|def| def->text == id.text);
            ensure!(Use.target.is_some(), id, "no `{}`", id.text);
        }
    }
}

const FILES: [(&str, &str); 4] = [
    ("a", "# first\nuse é # one\n# end of a"),
    ("b", "# only this\n"),
    ("c/<d>", "\u{feff}# second\r\n  def é\r\nalso x ;"),
    ("e", ""),
];

fn workspace() -> notes::Workspace {
    let mut workspace = notes::Workspace::new();
    // One at a time, so that the order of arrival is not that of the names.
    for (name, text) in FILES.into_iter().rev() {
        workspace.set(name, text);
        workspace.diagnostics();
    }
    workspace
}

#[test]
fn text_and_pictures_name_the_files() {
    workspace().read(|all| {
        let view = all.view().only(["target"]);
        let text = view.to_string();
        assert!(text.starts_with("Program\n├── File (a)\n"), "{text}");
        assert!(
            text.contains("Use  ↑target=Some(Def@c/<d>:2:7)") && text.ends_with("└── File (e)\n"),
            "{text}"
        );
        let svg = view.to_svg();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(svg.descendants().any(|node| node.text() == Some("File (c/<d>)")));
        assert!(view.to_dot().contains("File (b)") && view.to_tikz().contains("(b)"));
    });
}

#[test]
fn json_has_offsets_within_each_file() {
    let workspace = workspace();
    let tree: Value = serde_json::from_str(&workspace.read(|all| all.view().to_json())).unwrap();
    let (root, nodes) = tree["nodes"].as_array().unwrap().split_last().unwrap();
    assert_eq!((&root["file"], &root["span"]), (&Value::Null, &json!([0, 0])));
    let names = Vec::from_iter(nodes.iter().filter(|node| node["symbol"] == "id"));
    // The last is in a computed child, and keeps its place.
    assert_eq!(names.len(), 4);
    for node in names {
        let [start, end] = [0, 1].map(|at| node["span"][at].as_u64().unwrap() as usize);
        assert_eq!(
            node["text"],
            workspace.text(node["file"].as_str().unwrap()).unwrap()[start..end]
        );
    }
    assert_eq!(crate::lines(&workspace.diagnostics()), ["c/<d>:3:6: no `x`"]);
}

#[test]
fn the_page_has_the_files_one_after_another() {
    let data = workspace().read(|all| attrgram::__private::internals::page_data(&all.view()));
    let data: Value = serde_json::from_str(&data).unwrap();
    let source = data["source"].as_str().unwrap();
    assert_eq!(source, FILES.map(|(_, text)| text).join("\n"));
    for (index, (name, text)) in FILES.into_iter().enumerate() {
        let start = data["files"][index][1].as_u64().unwrap() as usize;
        assert!(data["files"][index][0] == name && source[start..].starts_with(text));
    }
    let [start, end] = [1, 2].map(|at| data["diagnostics"][0][at].as_u64().unwrap() as usize);
    assert_eq!(&source[start..end], "x");
}

#[test]
fn tokens_and_trivia_rebuild_each_file() {
    workspace().read(|all| {
        assert!(all.root().leading_trivia().is_empty() && all.end_trivia("f").is_none());
        for (file, (name, text)) in all.root().children().zip(FILES) {
            let spell = |pieces: Vec<Trivia>| {
                assert!(pieces.iter().all(|piece| text[piece.span.range()] == *piece.text));
                String::from_iter(pieces.iter().map(|piece| piece.text))
            };
            let mut copy = String::new();
            for token in file.descendants().filter(|node| node.is_token() && !node.is_computed()) {
                copy += &spell(token.leading_trivia());
                copy += &text[token.span_in_file().range()];
                copy += &spell(token.trailing_trivia());
            }
            assert_eq!(copy + &spell(all.end_trivia(name).unwrap()), text);
        }
        assert_eq!(all.node_at("b", 3), None);
    });
}

#[test]
fn an_expectation_is_about_its_own_file() {
    let mut workspace = notes::Workspace::new();
    workspace.set("a", "use x # expect: target = Some(Def@b:1:5)\nuse y # expect: error");
    workspace.set("b", "def x # expect: Def.defs = [Def@b:1:5]");
    assert_eq!(workspace.read(|all| all.check_samples()), Ok(3));
    workspace.set("b", "def x\n# expect: error\nuse z");
    let failed = workspace.read(|all| all.check_samples()).unwrap_err();
    assert_eq!(failed.to_string(), "b:2:3: line 2 has no error\nb:3:5: unexpected error: no `z`");
}
