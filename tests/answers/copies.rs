//! A copy rule never clones, so the number of clones does not grow with the input.

use std::cell::Cell;

thread_local!(static CLONES: Cell<usize> = const { Cell::new(0) });

/// A value that counts its clones.
#[derive(Debug, Default, PartialEq)]
pub struct Big(Vec<u8>);

impl Clone for Big {
    fn clone(&self) -> Big {
        CLONES.set(CLONES.get() + 1);
        Big(self.0.clone())
    }
}

fn push(mut big: Big) -> Big {
    big.0.push(1);
    big
}

/// Each spec takes `a a ... a`, and gives `n`, the number of those.
macro_rules! idioms {
    ($($name:ident { $($rules:tt)* })*) => {$(
        mod $name {
            #[attrgram::grammar]
            mod scheduled { use super::super::*; rules! { $($rules)* } }
            #[attrgram::grammar(evaluator = on_demand)]
            mod on_demand { use super::super::*; rules! { $($rules)* } }

            #[test]
            fn clones_do_not_grow() {
                super::check(|text| scheduled::run(text).unwrap().n);
                super::check(|text| on_demand::run(text).unwrap().n);
                super::check(|text| scheduled::annotate(&scheduled::parse(text).unwrap()).unwrap().output().n);
                super::check(|text| on_demand::annotate(&on_demand::parse(text).unwrap()).unwrap().output().n);
            }
        }
    )*};
}

#[track_caller]
fn check(run: impl Fn(&str) -> usize) {
    let clones = [10, 100].map(|count| {
        CLONES.set(0);
        assert_eq!(run(&"a ".repeat(count)), count);
        CLONES.get()
    });
    assert_eq!(clones[0], clones[1]);
}

idioms! {
    two_visits {
        context big: Big on A;
        inh total: usize on A;
        syn n: usize on S, A;
        S -> A* { let big: Big = push(Big::default()); A.big = big; let n: usize = A.n.iter().sum(); A.total = n; S.n = n; }
        A -> "a" { A.n = A.big.0.len(); ensure!(A.total >= A.big.0.len(), A, "too few"); }
    }
    beside_a_reference {
        context big: Big on A = push(Big::default());
        syn one: usize on S;
        syn n: usize on S, A = 0, merge |a, b| a + b;
        S -> A* { S.one = 1; }
        A -> "a" { A.n = A.big.0.len() * root->one; }
    }
    inherited_and_taken_elsewhere {
        inh big: Big on S, A = push(Big::default());
        syn n: usize on S, A;
        S -> S1 A { S1.big = S.big; A.big = S.big; S.n = S1.n + A.n; }
           | A
        A -> "a" { A.n = A.big.0.len(); }
           | "b" { A.n = push(A.big).0.len(); }
    }
    chain_that_is_only_read {
        chain big: Big on A = push(Big::default());
        syn n: usize on S, A = 0, merge |a, b| a + b;
        S -> A*
        A -> B { A.n = A.big.0.len() * B.n; }
        B -> "a" { B.n = B.big.0.len(); }
    }
    passed_up_and_read {
        syn big: Big on L;
        syn same: Big on L;
        syn n: usize on S, L;
        S -> L { S.n = L.n * L.big.0.len() * L.same.0.len(); }
        L -> L1 "a" { L.big = L1.big; L.same = { L1.big }; L.n = L1.n + L.big.0.len(); }
           | %empty { L.big = push(Big::default()); L.same = L.big; L.n = 0; }
    }
    with_parameters {
        context find(key: u8): Big on A;
        syn n: usize on S, A = 0, merge |a, b| a + b;
        S -> A* { A.find(key) = Big(vec![key]); }
        A -> B
        B -> "a" { B.n = B.find(1).0.len(); }
    }
}

#[attrgram::grammar]
mod accumulator {
    use super::{Big, push};
    rules! {
        chain big: Big on S, A = Big::default();
        S -> A*
        A -> B { A.big = push(A.big); B.big = A.big; }
        B -> "a" { ensure!(B.big.0.len() < 1000, B, "too many"); }
    }
}

#[test]
fn a_chain_still_moves_after_a_child_has_read_it() {
    check(|text| accumulator::run(text).unwrap().big.0.len());
}
