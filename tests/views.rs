//! Untyped nodes and the views, on trees and values that are awkward to show.

use attrgram::{Event, grammar};
use serde_json::Value;

#[grammar]
mod words {
    use std::fmt;

    #[derive(Clone)]
    pub struct Broken;

    impl fmt::Display for Broken {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            Err(fmt::Error)
        }
    }

    rules! {
        token word = r"[^\[\],]+";

        syn broken: Broken on List;
        /// For the tree only.
        syn copy: &'src str on Item;

        List -> "[" Item ** "," "]" as list { List.broken = Broken; }
        Item -> word { Item.copy = word.text; }
    }
}

#[test]
fn a_list_adds_no_nodes() {
    let tree = words::parse("[a,b]").unwrap();
    let root = tree.root();
    let children: Vec<_> = root.children().map(|child| child.text()).collect();
    assert_eq!(children, ["[", "a", ",", "b", "]"]);
    assert_eq!((root.symbol(), root.production_name()), ("List", Some("list")));
    assert_eq!(words::parse("[]").unwrap().to_string(), "List\n├── \"[\"\n└── \"]\"\n");
}

#[test]
fn a_walk_enters_and_leaves_every_node() {
    let tree = words::parse("[a,a]").unwrap();
    let items: Vec<_> = tree.root().children().filter(|child| !child.is_token()).collect();
    assert_ne!(items[0], items[1]);
    let (item, word) = (items[0], items[0].children().next().unwrap());
    let expected = [Event::Enter(item), Event::Enter(word), Event::Leave(word), Event::Leave(item)];
    assert!(item.walk().eq(expected));
    assert_eq!(word.production(), None);
}

#[test]
fn text_is_cut_and_escaped_but_json_is_whole() {
    let word = "a\n\x1b\"\\".repeat(1000);
    let text = format!("[{word}]");
    let tree = words::parse(&text).unwrap();
    let annotated = words::annotate(&tree).unwrap();

    let drawn = annotated.to_string();
    assert_eq!(drawn.lines().count(), tree.size());
    assert!(drawn.len() < 1000 && drawn.contains('…') && !drawn.contains('\x1b'));

    let json: Value = serde_json::from_str(&annotated.to_json()).unwrap();
    assert_eq!(json["nodes"][1]["text"], word);
    assert_eq!(json["nodes"][2]["attributes"]["copy"], word);
}

#[test]
fn a_value_that_fails_to_print_is_marked() {
    let tree = words::parse("[]").unwrap();
    let annotated = words::annotate(&tree).unwrap();
    assert!(annotated.to_string().starts_with("List  ↑broken=<formatting failed>\n"));
    let mut streamed = Vec::new();
    annotated.view().write_json(&mut streamed).unwrap();
    assert_eq!(streamed, annotated.to_json().into_bytes());
}
