//! A million levels on a small stack. Recursion would overflow it; quadratic work would never end.

use std::fmt::{self, Write};
use std::thread;

use attrgram_specs::{ast_layered, calc, decl};

const MILLION: usize = 1_000_000;

fn on_small_stack(test: fn()) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn nested_brackets() -> String {
    "(".repeat(MILLION) + "7" + &")".repeat(MILLION)
}

/// Measures lines that are written whole, without keeping them.
#[derive(Default)]
struct Lines {
    count: usize,
    longest: usize,
}

impl Write for Lines {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.count += usize::from(text.ends_with('\n'));
        self.longest = self.longest.max(text.len());
        Ok(())
    }
}

#[test]
fn nested_brackets_parse_run_and_drop() {
    on_small_stack(|| {
        let text = nested_brackets();
        assert_eq!(calc::run(&text).unwrap().val, 7);
        assert_eq!(calc::evaluate(&calc::parse(&text).unwrap()).unwrap().val, 7);
    });
}

#[test]
fn nested_brackets_annotate_and_print() {
    on_small_stack(|| {
        let text = nested_brackets();
        let tree = calc::parse(&text).unwrap();
        let mut lines = Lines::default();
        write!(lines, "{}", calc::annotate(&tree).unwrap()).unwrap();
        // Each level is E, T, F and two brackets.
        assert_eq!(lines.count, 5 * MILLION + 5);
        assert!(lines.longest < 300);
    });
}

#[test]
fn unclosed_brackets_are_reported() {
    on_small_stack(|| {
        let text = "(".repeat(MILLION);
        assert!(calc::run(&text).unwrap_err().report("input", &text).len() < 10_000);
    });
}

#[test]
fn a_long_list_of_names_parses_runs_and_drops() {
    on_small_stack(|| {
        let names: Vec<_> = (0..MILLION).map(|number| format!("id{number}")).collect();
        let text = format!("real {}", names.join(", "));
        drop(decl::parse(&text).unwrap());
        let symbols = decl::run(&text).unwrap().symbols;
        assert!(symbols.iter().map(|&(name, _)| name).eq(&names));
    });
}

#[test]
fn a_deep_abstract_tree_is_built_and_dropped() {
    on_small_stack(|| {
        let text = "a+".repeat(MILLION) + "a";
        assert_eq!(ast_layered::run(&text).unwrap().node.size(), 2 * MILLION + 1);
    });
}
