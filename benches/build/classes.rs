//! The standard spec `classes`, changed so that its top level is spread over files.

/// Its options and the productions of `Program`, and what each becomes.
const CHANGES: [(&str, &str); 4] = [
    ("#[grammar(extensible, workspace)]", "#[grammar(files)]"),
    ("Program -> Decl*\n", "Program -> File*\nFile -> Decl*\n"),
    (
        "Program -> Decl* {
            let table: Table<'src> = Decl.name.into_iter().zip(Decl).collect();
            Decl.lookup(name) = table.get(name);
            for Decl {
                ensure!(table.get(Decl.name) == Some(Decl), Decl, \"`{}` is declared twice\", Decl.name;
                        code(\"twice\"), label(table.get(Decl.name), \"first declared here\"));
            }
        }",
        "syn exports: Vec<(&'src str, node::Decl)> on File;

        Program -> File* {
            let table: Table<'src> = File.exports.into_iter().flatten().collect();
            File.lookup(name) = table.get(name);
        }
        File -> Decl* {
            File.exports = Decl.name.into_iter().zip(Decl).collect();
            for Decl {
                ensure!(File.lookup(Decl.name) == Some(Decl), Decl, \"`{}` is declared twice\", Decl.name;
                        code(\"twice\"), label(File.lookup(Decl.name), \"first declared here\"));
            }
        }",
    ),
    ("Program -> Decl* { Decl.names_in_scope", "Program -> File* { File.names_in_scope"),
];

pub fn in_files() -> String {
    let mut spec = include_str!("../../specs/src/classes.rs").to_owned();
    for (old, new) in CHANGES {
        assert_eq!(spec.matches(old).count(), 1, "`classes` should have `{old}` once");
        spec = spec.replace(old, new);
    }
    spec
}
