//! Deep trees and deep values, on a small stack. Quadratic work here would not end in useful time.

use std::fmt::{self, Write};
use std::thread;

use crate::harness::{attribute, run_nested, run_rules};

const DEPTH: usize = 100_000;

fn on_a_small_stack(test: fn()) {
    thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_million_brackets_and_a_chain_of_demands_through_them() {
    on_a_small_stack(|| {
        let source = "
S -> { print(A.up) } A { A.down = 0 }
A -> ( A1 ) { A1.down = A.down + 1; A.up = A1.up }
A -> x { A.up = A.down }
";
        assert_eq!(run_nested(source, 1_000_000).printed(), "1000000");
    });
}

#[test]
fn a_deep_term_prints_compares_draws_and_drops() {
    on_a_small_stack(|| {
        let source = "
S -> A { S.v = A.v; S.same := A.v == A.w }
A -> ( A1 ) { A.v = f([A1.v]); A.w = f([A1.w]) }
A -> x { A.v = 1; A.w = 1 }
";
        let run = run_nested(source, DEPTH);
        assert_eq!(run.root("same").to_string(), "true");
        assert!(
            run.root("v").to_string() == format!("{}1{}", "f([".repeat(DEPTH), "])".repeat(DEPTH))
        );
        assert_eq!(run.root("v").to_ast().size(), 2 * DEPTH + 1);
    });
}

/// Takes so many bytes, as a view does.
struct Cut(usize);

impl Write for Cut {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

#[test]
fn code_and_lists_grow_at_either_end_and_show_their_start_at_every_node() {
    on_a_small_stack(|| {
        let source = "
S -> A { S.code = A.code; S.items = A.items }
A -> A1 x { A.n = A1.n + 1
            A.code = A1.code || gen('push', A.n)
            A.items = merge(A1.items, [A.n * 1000000])
            A.back = gen(A.n) || A1.back }
A -> x { A.n = 0; A.code = ''; A.items = []; A.back = '' }
";
        let run = run_nested(source, DEPTH);
        let lines = Vec::from_iter((1..=DEPTH).map(|n| format!("push {n}")));
        assert!(run.root("code").to_string() == lines.join("\n"));
        let items = Vec::from_iter((1..=DEPTH as u64).map(|n| n * 1_000_000));
        assert!(run.root("items").to_string() == format!("{items:?}"));

        for name in ["code", "items", "back"] {
            let attribute = attribute(&run.definition, "A", name);
            let values =
                run.tree.nodes().filter_map(|node| run.evaluation.attribute(node, attribute));
            let cut = values.step_by(5).filter(|value| write!(Cut(20), "{value}").is_err());
            assert!(cut.count() > DEPTH / 5 - 10);
        }
    });
}

#[test]
fn a_helper_recurses_deeply() {
    on_a_small_stack(|| {
        let helper = "function sum(n) = if n == 0 then 0 else n + sum(n - 1)";
        assert_eq!(run_rules(helper, "print(sum(99999))").printed(), "4999950000");
    });
}
