#![deny(deprecated)]

use attrgram::grammar;

#[grammar]
mod unreachable {
    rules! {
        S -> "a"
        Spare -> "b"
    }
}

#[grammar]
mod unproductive {
    rules! {
        S -> "a" | List
        List -> List "," "b"
    }
}

#[grammar]
mod beaten_token {
    rules! {
        token id = r"[a-z]+";
        token boolean = r"true|false";

        S -> id | boolean
    }
}

#[grammar]
mod idle_precedence {
    rules! {
        left "+";

        E -> E "+" "x" | "x"
    }
}

#[grammar]
mod unread_attribute {
    rules! {
        syn size: u32 on T;

        S -> T "."
        T -> "a" { T.size = 1; }
    }
}

#[grammar]
#[allow(deprecated)]
mod silenced {
    rules! {
        S -> "a"
        Spare -> "b"
    }
}

#[grammar]
mod meant_to_be_unread {
    rules! {
        /// For the annotated tree.
        syn size: u32 on T;
        syn _depth: u32 on T;

        S -> T "."
        T -> "a" { T.size = 1; T._depth = 1; }
    }
}

fn main() {}
