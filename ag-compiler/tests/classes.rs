//! What the analysis finds beyond the verdicts, which `ag-cli/tests/check.rs` has.

mod support;

use attrgram_compiler::analysis::Class;
use support::{assert_faults, file, rules};

#[test]
fn a_cycle_through_two_levels_is_a_path() {
    let compiled = file(include_str!("../../tests/classes/g7.rs"));
    assert_faults(&compiled, &["the grammar is circular"]);
    assert!(compiled.faults[0].is_path);
}

#[test]
fn cycles_in_useless_productions_do_not_count() {
    let unreachable = "U -> B { B.i = B.s; }";
    let unproductive = r#"S -> B W { B.i = B.s; S.r = B.s; } W -> "w" W"#;
    let (u, w, b) = ("`U` cannot be reached", "`W` derives no input", "`B` cannot be reached");
    for (dead, warnings) in [(unreachable, [u, b]), (unproductive, [w, b])] {
        let compiled = rules(&format!(
            r#"syn r: u32 on S; inh i: u32 on B; syn s: u32 on B;
            S -> "x" {{ S.r = 1; }} {dead} B -> "q" {{ B.s = B.i; }}"#
        ));
        assert_faults(&compiled, &warnings);
        assert!(!compiled.has_errors());
        assert_eq!(compiled.analysis.map(|analysis| analysis.class), Some(Class::SAttributed));
    }
}
