//! `%declares`, `%refers`, `%hover` and `%complete`, as a workspace runs them.

use std::sync::atomic::{AtomicUsize, Ordering};

use attrgram::__private::{AnyWorkspace, Fact, Verb};
use attrgram::{Span, grammar};

static HOVERS: AtomicUsize = AtomicUsize::new(0);

/// S-attributed, so its first evaluator has nothing on demand.
#[grammar(workspace, extensible)]
pub mod names {
    rules! {
        token id = "[a-z]+";
        syn count: usize on List;
        syn name: &'src str on Item;

        List -> "let" id ++ "," ";" Item* {
            List.count = Item.len();
            for id {
                ensure!(id.text != "bad", id, "a bad name");
                %declares id as if id.index == 0 { "constant" } else { "variable" };
                %hover id, "{} of {}", id.index, List.count;
            }
            for Item { %complete Item with id.text; %hover List, "has {}", Item.name; }
            %refers List to Item.iter().filter(|item| item->name == "x");
        }
        Item -> id { Item.name = id.text; %declares id as "field"; }
    }
}

#[grammar(extends(names))]
mod more {
    rules! {
        Item -> "#" id {
            Item.name = id.text;
            %hover id, "{}", { super::HOVERS.fetch_add(1, super::Ordering::Relaxed); id.text };
            %hover id, "{}", id.text.parse::<u8>()?;
            %hover id, "{}", [0][id.text.len()];
            %complete id with ["a", "b"];
            %refers id to root;
        }
        | "!" Item1 {
            child Twice: Item = build::pair(Item1, Item1);
            Item.name = Twice.name;
        }
        | "(" Item1 Item2 ")" as pair { Item.name = Item1.name; }
        | "?" { child Made: Item = build::made("it"); Item.name = Made.name; }
        | "@" id as made { Item.name = id.text; %declares id as "label"; }
    }
}

/// Each statement's place, and what it says.
fn facts(workspace: &dyn AnyWorkspace, verb: Verb) -> Vec<String> {
    let mut lines = Vec::new();
    workspace.edit("a", &mut |editor| {
        for site in editor.sites(verb, Span::new(0, usize::MAX)) {
            let said = match editor.fact(&site) {
                Some(Fact::Kind(text) | Fact::Text(text)) => text,
                Some(Fact::Names(names)) => names.join(" "),
                Some(Fact::Targets(nodes)) => {
                    Vec::from_iter(nodes.iter().map(|&node| editor.node(node).text())).join(" ")
                }
                None => "nothing".into(),
            };
            lines.push(format!("{}: {said}", site.place.text()));
        }
    });
    lines
}

#[test]
fn statements_read_into_and_out_of_lists() {
    let mut workspace = names::Workspace::new();
    workspace.set("a", "let a, b; x y");
    let all = "let a, b; x y";
    assert_eq!(
        facts(&workspace, Verb::Declares),
        ["a: constant", "b: variable", "x: field", "y: field"]
    );
    assert_eq!(facts(&workspace, Verb::Refers), [format!("{all}: x")]);
    assert_eq!(facts(&workspace, Verb::Complete), ["x: a b", "y: a b"]);
    let mut hovers = facts(&workspace, Verb::Hover);
    hovers.sort();
    assert_eq!(
        hovers,
        ["a: 0 of 2", "b: 1 of 2", &format!("{all}: has x"), &format!("{all}: has y")]
    );
    assert_eq!(names::run(all).unwrap().count, 2);
    assert!(names::run("let bad;").is_err());
}

#[test]
fn statements_run_only_when_asked_and_fail_alone() {
    let mut workspace = more::Workspace::new();
    workspace.set("a", "let a; #z");
    assert_eq!(workspace.diagnostics(), []);
    more::run("let a; #z").unwrap();
    assert_eq!(HOVERS.load(Ordering::Relaxed), 0);
    assert_eq!(facts(&workspace, Verb::Hover)[2..], ["z: z", "z: nothing", "z: nothing"]);
    assert_eq!(HOVERS.load(Ordering::Relaxed), 1);
    assert_eq!(workspace.diagnostics(), []);
}

#[test]
fn only_completion_is_at_a_token_that_the_text_lacks() {
    let mut workspace = more::Workspace::new();
    workspace.set("a", "let a; ? #");
    assert_eq!(facts(&workspace, Verb::Declares), ["a: constant"]);
    assert_eq!(facts(&workspace, Verb::Refers).len(), 1);
    assert_eq!(facts(&workspace, Verb::Complete), ["?: a", "#: a", ": a b"]);
}

#[test]
fn copies_have_the_place_of_their_original() {
    let mut workspace = more::Workspace::new();
    workspace.set("a", "let a; ! x");
    assert_eq!(facts(&workspace, Verb::Declares), ["a: constant", "x: field", "x: field"]);
}
