use attrgram::grammar;

#[grammar]
mod unquoted {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        syn val: i64 on E, T;

        E -> E1 + T { E.val = E1.val + T.val; }
           | T      { E.val = T.val; }
        T -> num    { T.val = num.lexval; }
    }
}

#[grammar]
mod dot_for_arrow {
    rules! {
        syn val: i64 on S, L;

        S -> L+  { S.val = L.iter().map(|l| l.val).sum(); }
        L -> "a" { L.val = 1; }
    }
}

#[grammar]
mod joined {
    rules! {
        token id = r"[a-z]+";
        syn code: String on S;

        S -> id { S.code = "load " || id.text; }
    }
}

// rustc has its own word on a character that Rust lacks, and then runs the macro without it.
#[grammar]
mod arrow {
    rules! {
        S → "a"
    }
}

#[grammar]
mod primes {
    rules! {
        R' -> "+" R' | "a"
    }
}

fn main() {}
