#![deny(deprecated)]

use attrgram::grammar;

#[grammar]
mod context_with_no_value {
    rules! {
        context depth: u32 on Use;

        Program -> Item*
        Item -> "{" Use "}" { Use.depth = 1; }
              | Call
        Call -> "(" Use ** "," ")"
        Use -> "x" { ensure!(Use.depth > 0, Use, "at the top"); }
    }
}

#[grammar]
mod chain_with_no_start {
    rules! {
        chain offset: u32 on Field;

        Record -> Field+
        Field -> "x" { Field.offset = Field.offset + 1; }
    }
}

#[grammar]
mod dropped_chain {
    rules! {
        chain next: u32 on S, E = 0;

        S -> E
        E -> "-" E1            { E.next = E.next + 1; }
           | "[" E1 ** "," "]" { E.next = E.next + 1; }
           | "(" E1 ")"        { E1.next = E.next; E.next = E.next; }
           | "x"
    }
}

#[grammar]
mod two_types {
    rules! {
        context env: u32 on S = 0;
        context env: bool on A;

        S -> A
        A -> "a"
    }
}

fn main() {}
