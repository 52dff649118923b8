//! Circular attributes, against naive iteration and in every order of asking.

use std::collections::BTreeSet;

use attrgram::grammar;
use fastrand::Rng;

/// A graph, as the edges from each vertex. All is lazy, so that a test chooses where to enter.
#[grammar]
mod graph {
    use std::collections::BTreeSet;

    rules! {
        token num = r"[0-9]+" { lexval: usize = text.parse()? }

        inh all: std::rc::Rc<Vec<node::V>> on V;
        inh number: usize on V;
        syn targets: Vec<node::V> on V;
        lazy circular syn reach: BTreeSet<usize> on V = BTreeSet::new();
        lazy syn onward: BTreeSet<usize> on V;
        lazy circular collect marks: BTreeSet<usize> on V;
        circular syn finds(goal: usize): bool on V = false;

        G -> V ++ ";" {
            let all: std::rc::Rc<Vec<node::V>> = V.into();
            V.all = all;
            V.number = V.index;
        }
        V -> num* {
            V.targets = num.lexval.iter().map(|&n| V.all[n]).collect();
            V.reach = { let mut all = V.onward; all.insert(V.number); all };
            V.onward = {
                let onward: BTreeSet<_> = V.targets.iter().flat_map(|v| v->reach).collect();
                warning!(V, "{} reaches {}", V.number, onward.len());
                onward
            };
            V.finds(goal) = V.number == goal || V.targets.iter().any(|v| v->finds(goal));
            if V.number == 0 || !V.marks.is_empty() {
                for target in &V.targets { target->marks += V.number; }
            }
        }
    }
}

fn naive_reach(edges: &[Vec<usize>], from: usize) -> BTreeSet<usize> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(vertex) = pending.pop() {
        if seen.insert(vertex) {
            pending.extend(&edges[vertex]);
        }
    }
    seen
}

#[test]
fn no_order_of_asking_changes_values_or_diagnostics() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(1..9);
        let edges: Vec<Vec<usize>> =
            (0..count).map(|_| (0..rng.usize(..4)).map(|_| rng.usize(..count)).collect()).collect();
        let line = |to: &Vec<usize>| to.iter().map(|n| format!("{n} ")).collect::<String>();
        let text = edges.iter().map(line).collect::<Vec<_>>().join(";");
        let (tree, live) = (graph::parse(&text).unwrap(), naive_reach(&edges, 0));
        let onward = |v: usize| {
            edges[v].iter().flat_map(|&to| naive_reach(&edges, to)).collect::<BTreeSet<_>>()
        };
        for _ in 0..4 {
            let annotated = graph::annotate(&tree).unwrap();
            let vertices: Vec<_> = annotated.nodes::<graph::node::V>().collect();
            let mut questions: Vec<_> = (0..4 * count).map(|n| (n / 4, n % 4)).collect();
            rng.shuffle(&mut questions);
            for (v, question) in questions {
                let (vertex, reach) = (vertices[v], naive_reach(&edges, v));
                let marks = live.iter().copied().filter(|&from| edges[from].contains(&v));
                match question {
                    0 => assert_eq!(vertex.reach(), Ok(&reach), "{text}"),
                    1 => assert_eq!(vertex.onward(), Ok(&onward(v)), "{text}"),
                    2 => assert_eq!(vertex.marks(), Ok(&marks.collect()), "{text}"),
                    _ => assert_eq!(
                        vertex.finds(count / 2),
                        Ok(&reach.contains(&(count / 2))),
                        "{text}"
                    ),
                }
            }
            let said: Vec<_> =
                annotated.late_diagnostics().into_iter().map(|found| found.message).collect();
            let expected: Vec<_> =
                (0..count).map(|v| format!("{v} reaches {}", onward(v).len())).collect();
            assert_eq!(said, expected, "{text}");
        }
    }
}

#[grammar(limits(rounds = 20))]
mod climb {
    rules! {
        token num = r"[0-9]+" { lexval: u32 = text.parse()? }

        circular syn height: u32 on S = 0;

        S -> num {
            S.height = (S.height + 1).min(num.lexval);
            if S.height != num.lexval { error!(S, "a check saw a provisional value") }
        }
    }
}

#[test]
fn a_value_that_does_not_settle_is_an_error() {
    assert_eq!(climb::run("20").unwrap().height, 20);
    assert_eq!(
        climb::run("21").unwrap_err().to_string(),
        "1:1: S.height at 1:1 does not settle: it has changed 20 times; \
         if that is meant, raise `#[grammar(limits(rounds = ...))]`"
    );
}

/// Loops inside loops, whose inner cycles must not be solved anew in each outer round.
#[grammar]
mod loops {
    rules! {
        token num = r"[0-9]" { lexval: u32 = text.parse()? }

        circular chain seen: u32 on S, Item = 0;

        S -> Item*;
        Item -> num         { Item.seen = Item.seen | 1 << num.lexval; }
              | "(" S ")"   { S.seen = Item.seen | S.seen; }
    }
}

#[test]
fn nested_cycles_settle_together() {
    let text = "(1".repeat(2000) + &"2)".repeat(2000) + "3";
    assert_eq!(loops::run(&text).unwrap().seen, 0b1110);
}
