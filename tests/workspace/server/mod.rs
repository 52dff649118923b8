//! The language server, through its protocol, in this process.

mod client;
mod features;
mod protocol;

use attrgram::grammar;

/// Modules in files, with imports and layout.
#[grammar(files)]
pub mod modules {
    rules! {
        token id = r"[\p{L}_]+";
        token string = r#""[^"]*""#;
        skip r"#[^\r\n]*";
        soft "block";

        syn exports: Vec<(&'src str, node::Item)> on File, Item = vec![], merge |a, b| [a, b].concat();
        context global: Vec<(&'src str, node::Item)> on Item;
        context local: Vec<(&'src str, node::Item)> on Use;
        syn binds: Vec<(&'src str, node::Item)> on Item = vec![];

        Program -> File* {
            let all: Vec<(&'src str, node::Item)> = File.exports.concat();
            File.global = all;
        }
        File -> Item* {
            let bound: Vec<(&'src str, node::Item)> = Item.binds.concat();
            Item.local = bound;
        }
        Item -> "var" id ++ "," %newline {
                    Item.exports = id.text.into_iter().map(|name| (name, Item)).collect();
                    Item.binds = Item.exports;
                    for id { %declares id as "variable"; }
                }
              | "import" id %newline {
                    let from: Option<node::Item> = find(&Item.global, id.text);
                    Item.binds = vec![(id.text, Item)];
                    ensure!(from.is_some(), id, "no file has `{}`", id.text; fix(Item, "", "remove it"));
                    %declares id as "constant";
                    %refers id to from;
                    %complete id with Item.global.iter().map(|(name, _)| name);
                }
              | "show" Use+ %newline
              | "block" ":" %newline %indent Item1+ %dedent
        Use -> id {
                 let item: Option<node::Item> = find(&Use.local, id.text);
                 ensure!(item.is_some(), id, "`{}` is unknown", id.text);
                 %refers id to item;
                 %complete id with Use.local.iter().map(|(name, _)| name);
             }
             | string {
                 if string.text.starts_with("\"count") { super::note_analysis(string.text); }
             }
             | "at" id { %refers id to Use; }
    }

    fn find(items: &[(&str, node::Item)], name: &str) -> Option<node::Item> {
        items.iter().find(|(own, _)| *own == name).map(|&(_, item)| item)
    }
}

static ANALYSED: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());

fn note_analysis(text: &str) {
    ANALYSED.lock().unwrap().push(text.into());
}
