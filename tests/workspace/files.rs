//! One tree over many files.

use crate::edits::random::Editing;
use crate::lines;

#[attrgram::grammar(files, extensible)]
mod linker {
    use std::collections::BTreeMap;

    rules! {
        token id = "[a-z]+";
        syn defined: Vec<(&'src str, node::Def)> on Program, Def
            = vec![], merge |mut all, more| { all.extend(more); all };
        syn table: BTreeMap<&'src str, node::Def> on Program;
        syn files: Vec<&'src str> on Program;
        syn place: String on Use;
        chain count: usize on Def, Program = 0;
        collect uses: Vec<node::Use> on Def;

        Program -> File* {
            Program.table = { Program.defined }.into_iter().rev().collect();
            Program.files = File.file;
        }
        File -> Item*
        Item -> "def" Def ++ "," ";" | "use" Use ";"
        Def -> id {
            Def.defined = vec![(id.text, Def)];
            Def.count = Def.count + 1;
            let first: node::Def = root->table[id.text];
            ensure!(first == Def, id, "`{}` is also in {}", id.text, first->file);
            if Def.uses.is_empty() && first == Def {
                warning!(id, "unused");
            }
        }
        Use -> id {
            Use.place = format!("{} {} {}:{}", id.text, id.file, id.line, id.column);
            match root->table.get(id.text).copied() {
                Some(def) => def->uses += Use,
                None => error!(id, "no `{}`", id.text),
            }
        }
    }
}

#[test]
fn attributes_cross_files_in_the_order_of_their_names() {
    let mut workspace = linker::Workspace::new();
    assert_eq!(workspace.read(|all| all.root().files().map(Vec::len)), Some(0));
    workspace.set("c", "use x;\n use z;");
    workspace.set("b", "");
    workspace.set("a", "def x, y;");
    workspace.set("d", "\u{feff}def x;");
    let expected = ["a:1:8: warning: unused", "c:2:6: no `z`", "d:1:5: `x` is also in a"];
    let found = workspace.diagnostics();
    assert_eq!(lines(&found), expected);
    assert_eq!(&workspace.text("c").unwrap()[found[1].span.range()], "z");
    assert!(workspace.report().contains("use z;"));
    workspace.read(|all| {
        assert_eq!(all.root().files().unwrap(), &["a", "b", "c", "d"]);
        assert_eq!(all.root().count(), Some(&3));
        let places = all.nodes::<linker::node::Use>().map(|own| own.place().unwrap());
        assert_eq!(Vec::from_iter(places), ["x c 1:5", "z c 2:6"]);
        let token = all.node_at("c", 4).unwrap();
        assert_eq!((token.text(), token.file()), ("x", "c"));
    });

    assert!(workspace.remove("a") && !workspace.remove("a"));
    workspace.set("b", "def z");
    let found = workspace.diagnostics();
    assert_eq!((found.len(), &*found[0].file, found[0].code.as_deref()), (1, "b", Some("syntax")));
}

#[test]
fn run_takes_one_file_without_a_name() {
    let output = linker::run("def x; use x;").unwrap();
    assert_eq!((output.files, output.count), (vec![""], 1));
    assert_eq!(linker::run("").unwrap().files, [""]);
}

/// Texts with broken ends, parsed on several threads, against each one parsed alone.
#[test]
fn a_joined_tree_has_the_nodes_of_each_file() {
    let mut workspace = linker::Workspace::new();
    let mut expected = vec![];
    for index in 0..120 {
        let name = format!("{index:03}");
        let items = ["def a, bc;", "use a;", " \n"][index % 3].repeat(index * 2);
        let text = items + ["", "def", "use b", "def a,"][index % 4];
        let (tree, _) = linker::parse_repairing(&text);
        let file = tree.root().children().next().unwrap();
        expected.extend(file.descendants().map(|node| describe(&name, node)));
        workspace.set(name, &text);
    }
    let found = workspace.read(|all| {
        let nodes = all.root().children().flat_map(|file| file.descendants());
        Vec::from_iter(nodes.map(|node| describe(node.file(), node)))
    });
    assert!(found == expected);
}

fn describe(file: &str, node: attrgram::Node) -> String {
    format!("{file} {} {} {}", node.symbol(), node.text(), node.is_missing())
}

#[attrgram::grammar(extends(linker))]
mod exporting {
    rules! {
        Item -> "export" Use ";"
    }
}

#[test]
fn an_extension_inherits_the_option() {
    let mut workspace = exporting::Workspace::new();
    workspace.set("a", "export x; export y;");
    workspace.set("b", "def x;");
    assert_eq!(lines(&workspace.diagnostics()), ["a:1:18: no `y`"]);
}

#[test]
fn random_edits_of_an_extension() {
    let samples = ["def x, y; use x;", "export y; def z; use w;", "def w, x; export z; export v;"];
    let editing = Editing {
        new_workspace: &|| Box::new(exporting::Workspace::new()),
        samples: &samples.map(String::from),
        is_lazy: &|_| false,
    };
    assert!(editing.check(1, 200) > 100);
}
