//! The checker for Protocol Buffers. Each verdict in the table is that of `protoc` 3.21.

#[path = "../../examples/proto/spec.rs"]
mod spec;

use std::fs;
use std::path::Path;

use spec::proto;

fn samples(folder: &str) -> proto::Workspace {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/proto/samples").join(folder);
    let mut workspace = proto::Workspace::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(entry.path()).unwrap();
        workspace.set(entry.file_name().to_str().unwrap(), text);
    }
    workspace
}

#[test]
fn the_samples_meet_their_expectations() {
    assert_eq!(samples("shop").read(|all| all.check_samples()), Ok(2));
    assert_eq!(samples("mistakes").read(|all| all.check_samples()), Ok(17));
}

/// A text that follows `package a.b;`, and the code of its one error.
const CASES: &[(&str, Option<&str>)] = &[
    ("message message { string string = 1; map map = 2; } message map {}", None),
    ("message M { M M = 1; b.M x = 2; a.b.M y = 3; .a.b.M z = 4; }", None),
    ("message M { .b.M x = 1; }", Some("undeclared")),
    ("message M { message b {} b.M x = 1; }", Some("undeclared")),
    ("message M { int32 b = 1; b.M x = 2; }", None),
    ("message M { b x = 1; }", Some("kind")),
    ("message M { M.x x = 1; }", Some("kind")),
    ("message M { map<int32, M> x_y = 1; repeated XYEntry z = 2; }", Some("kind")),
    ("message M { map<M, M> x = 1; }", Some("kind")),
    ("message M { oneof x { int32 x = 1; } }", Some("twice")),
    ("enum E { E = 0; }", Some("twice")),
    ("enum E { X = 0; } service S { rpc F(E) returns (M); } message M {}", Some("kind")),
    ("message M {} service S { rpc F(stream M) returns (stream .a.b.M) {} }", None),
];

#[test]
fn names_resolve_as_in_protoc() {
    for (text, code) in CASES {
        let mut workspace = proto::Workspace::new();
        workspace.set("x.proto", format!("syntax = 'proto3'; package a.b; {text}"));
        let found = workspace.diagnostics();
        let codes = Vec::from_iter(found.iter().map(|own| own.code.as_deref().unwrap()));
        assert_eq!(codes, Vec::from_iter(*code), "{text}");
    }
}

#[test]
fn only_a_public_import_passes_names_on() {
    let mut workspace = samples("shop");
    workspace.set("all.proto", "import 'money.proto';");
    let found = workspace.diagnostics();
    assert_eq!(found.len(), 3);
    for error in found {
        assert_eq!((&*error.file, error.code.as_deref()), ("order.proto", Some("not-imported")));
        assert_eq!(error.labels[0].file, "money.proto");
    }
}

#[test]
fn no_equation_fails_on_a_file_that_is_cut_short() {
    let mut workspace = samples("shop");
    let text = workspace.text("order.proto").unwrap().to_owned();
    for end in (0..text.len()).step_by(5) {
        workspace.set("order.proto", &text[..end]);
        assert!(workspace.diagnostics().iter().all(|own| own.code.is_some()), "{end}");
    }
}
