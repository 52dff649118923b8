//! A million levels on a small stack. Recursion would overflow it; quadratic work would never end.

mod common;

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::thread;

use attrgram_specs::{ast_layered, calc, decl, liveness, minipascal};
use corosensei::stack::DefaultStack;

const MILLION: usize = 1_000_000;
/// Enough levels to fill more than one segment of stack.
const DEEP: usize = 100_000;
/// What the manual says that a caller needs.
const LEAST_STACK: usize = 128 << 10;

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

#[test]
fn a_thread_with_little_stack_is_enough() {
    let work = || {
        let text = "(".repeat(DEEP) + "7" + &")".repeat(DEEP);
        let tree = calc::parse(&text).unwrap();
        assert_eq!(calc::evaluate(&tree).unwrap().val, 7);
        write!(Lines::default(), "{}", calc::annotate(&tree).unwrap()).unwrap();
        let text = "(".repeat(1000) + "7" + &")".repeat(1000);
        let program = format!("program P; var a: integer; begin a := {text} end P.");
        minipascal::run(&program).unwrap();
        liveness::run(&format!("{} i = 1;", "while (i < n) ".repeat(50))).unwrap();
        assert_eq!(switching::agree(&"(".repeat(200)), "Output { depth: 200 }");
        assert_eq!(depth_on_both(&"(".repeat(DEEP)), DEEP);
    };
    thread::Builder::new().stack_size(LEAST_STACK).spawn(work).unwrap().join().unwrap();
}

// Each `(` is a level. A `!` runs a deep text on another stack, and a `~` reads its child there.
common::both!(switching {
    use crate::{DEEP, depth_on_both, on_other_stack};

    rules! {
        syn depth: usize on S;
        S -> "(" S1 { S.depth = S1.depth + 1; }
           | "!" { S.depth = on_other_stack(|| depth_on_both(&"(".repeat(DEEP))); }
           | "~" S1 { S.depth = on_other_stack(|| S1.depth); }
           | { S.depth = 0; }
    }
});

thread_local! {
    static OTHER_STACK: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
}

/// Switches as a library of coroutines does.
fn on_other_stack<R>(work: impl FnOnce() -> R) -> R {
    let stack = OTHER_STACK.take().unwrap_or_else(|| DefaultStack::new(LEAST_STACK).unwrap());
    corosensei::on_stack(stack, work)
}

fn depth_on_both(text: &str) -> usize {
    let tree = switching::scheduled::parse(text).unwrap();
    let depth = switching::scheduled::evaluate(&tree).unwrap().depth;
    assert_eq!(switching::on_demand::run(text).unwrap().depth, depth);
    depth
}

#[test]
fn an_equation_may_go_on_in_a_stack_of_another_library() {
    let levels = "(".repeat(DEEP);
    for text in [format!("{levels}!"), format!("{levels}~{levels}")] {
        let scheduled = || {
            let tree = switching::scheduled::parse(&text).unwrap();
            switching::scheduled::evaluate(&tree).unwrap().depth
        };
        let on_demand = || switching::on_demand::run(&text).unwrap().depth;
        for evaluate in [&scheduled as &dyn Fn() -> usize, &on_demand] {
            assert_eq!(evaluate(), 2 * DEEP);
            // Made before the evaluation's segments, it tends to lie on the other side of them.
            OTHER_STACK.set(Some(DefaultStack::new(LEAST_STACK).unwrap()));
            assert_eq!(evaluate(), 2 * DEEP);
        }
    }
}
