#![no_std]
#![forbid(missing_docs)]
//! A crate with the prelude of `core`.

extern crate std;

/// Evaluated while parsing.
#[attrgram::grammar]
pub mod direct {
    rules! { syn v: i64 on S; S -> "x" { S.v = 1; } }
}

/// Scheduled.
#[attrgram::grammar(emit = tables)]
pub mod scheduled {
    rules! {
        inh depth: usize on A;
        syn v: usize on S, A;
        S -> A* { A.depth = A.index; S.v = A.v.len(); }
        A -> "x" as x { A.v = A.depth; ensure!(A.depth < 9, A, "{} is too many", A.depth); }
    }
}

/// On demand.
#[attrgram::grammar]
pub mod on_demand {
    rules! {
        collect uses: std::vec::Vec<u8> on S;
        circular syn v: usize on S = 0;
        S -> A { child W: A = build::x(); S.v = S.uses.len().max(S.v); }
        A -> "x" as x { root->uses += 1; }
    }
}

fn main() {
    assert_eq!(direct::run("x").unwrap().v, 1);
    assert_eq!(scheduled::run("x x").unwrap().v, 2);
    assert_eq!(on_demand::run("x").unwrap().v, 2);
}
