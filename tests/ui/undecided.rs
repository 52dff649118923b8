#![deny(deprecated)]

use attrgram::grammar;

// No tree has a cycle, but the exact test would have to try 2^18 choices of subtrees to know.
#[grammar]
mod wide {
    rules! {
        context a: u8 on S, X = 0;
        context b: u8 on S, X = 0;
        syn p: u8 on X;
        syn q: u8 on X;

        S -> X1 X X X X X X X X X X X X X X X X X { X1.a = X1.q; X1.b = X1.p; }
        X -> "a" { X.p = X.a; X.q = 0; }
           | "b" { X.p = 0; X.q = X.b; }
    }
}

fn main() {}
