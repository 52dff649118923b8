//! Forms of the notation and of the generated API that no larger test happens to use.

#[path = "forms/choices.rs"]
mod choices;
#[path = "forms/equations.rs"]
mod equations;

use attrgram::{Env, Severity, grammar};

/// LR(1), but not LALR(1).
#[grammar(parser = lr1)]
mod canonical {
    rules! {
        syn name: char on S, A, B;

        S -> "a" A "d" { ..A } | "b" B "d" { ..B } | "a" B "e" { ..B } | "b" A "e" { ..A }
        A -> "c" { A.name = 'A'; }
        B -> "c" { B.name = 'B'; }
    }
}

#[test]
fn canonical_lr1_tells_contexts_apart() {
    let names = ["acd", "bcd", "ace", "bce"].map(|text| canonical::run(text).unwrap().name);
    assert_eq!(names, ['A', 'B', 'B', 'A']);
}

#[grammar]
mod inherited {
    rules! {
        token num = r"[0-9]+" { lexval: u32 = text.parse()? }

        inh cap: u32 on S;
        /// Each item sees the largest value of all, its own included.
        circular inh most: u32 on Item = 0;
        circular context least: u32 on Item = u32::MAX;
        inh scaled(factor: u32): u32 on Item;
        lazy inh ratio: u32 on Item;
        lazy context never: u32 on Item;
        syn high: u32 on Item;
        syn low: u32 on Item;
        syn shown: Vec<u32> on S;
        syn last: node::Item on S;

        S -> Item+ {
            let most: u32 = Item.high.into_iter().max().unwrap_or(0).min(S.cap);
            let least: u32 = Item.low.into_iter().min().unwrap_or(0);
            Item.most = most;
            Item.least = least;
            Item.scaled(factor) = factor * (Item.index as u32 + 1);
            Item.ratio = most.checked_div(least).ok_or("no ratio")?;
            Item.never = "never".parse()?;
            S.shown = Item.iter().flat_map(|item| [item->most, item->least, item->scaled(10)]).collect();
            S.last = *Item.last().ok_or("no item")?;
            if most == S.cap { warning!(S.last, "capped at {}", S.last->text) }
        }
        Item -> num {
            Item.high = Item.most.max(num.lexval);
            Item.low = Item.least.min(num.lexval);
        }
    }
}

#[test]
fn inherited_attributes_may_be_circular_lazy_or_have_parameters() {
    let tree = inherited::parse("4 12 2").unwrap();
    let output = inherited::evaluate_with(&tree, inherited::Input { cap: 100 }).unwrap();
    assert_eq!(output.shown, [12, 2, 10, 12, 2, 20, 12, 2, 30]);

    let annotated = inherited::annotate_with(&tree, inherited::Input { cap: 8 }).unwrap();
    let last = annotated.get(annotated.output().last);
    assert_eq!((last.ratio(), last.scaled(2)), (Ok(&4), Ok(&6)));
    assert!(last.never().is_err());
}

#[test]
fn a_diagnostic_may_point_at_a_node() {
    let output = inherited::run_with("4 12 2", inherited::Input { cap: 8 }).unwrap();
    let [found] = output.warnings() else { panic!("{output:?}") };
    assert_eq!(
        (found.severity, found.column, &*found.message),
        (Severity::Warning, 6, "capped at 2")
    );
}

#[test]
fn a_scope_hides_outer_names_only_from_get_local() {
    let inner = Env::new().bind("a", 1).enter().bind("b", 2);
    assert_eq!(
        (inner.get(&"a"), inner.get_local(&"a"), inner.get_local(&"b")),
        (Some(&1), None, Some(&2))
    );
    assert_eq!(inner.level(), Env::<&str, i32>::new().level() + 1);
}
