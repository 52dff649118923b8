use attrgram::grammar;

#[grammar]
mod ambiguous {
    rules! {
        token id = r"[a-z]+";

        S -> Variable ";" | Type ";"
        Variable -> id
        Type -> id
    }
}

#[grammar]
mod two_tokens_ahead {
    rules! {
        S -> A "," "a" | B "," "b"
        A -> "x"
        B -> "x"
    }
}

#[grammar(parser = lalr)]
mod only_for_lalr {
    rules! {
        S -> "a" A "c" | "a" B "d" | "b" A "d" | "b" B "c"
        A -> "x"
        B -> "x"
    }
}

fn main() {}
