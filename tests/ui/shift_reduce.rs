use attrgram::grammar;

#[grammar]
mod operators {
    rules! {
        token num = r"[0-9]+";

        E -> E "+" E
           | E "*" E
           | num
    }
}

#[grammar]
mod dangling_else {
    rules! {
        S -> "if" "c" "then" S
           | "if" "c" "then" S "else" S
           | "go"
    }
}

#[grammar]
mod two_tokens_ahead {
    rules! {
        S -> Name ":" "int"
           | "x" ":" "goto"
        Name -> "x"
    }
}

fn main() {}
