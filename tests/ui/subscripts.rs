use attrgram::grammar;

#[grammar]
mod twice_on_the_right {
    rules! {
        syn val: i64 on Pair, T;

        Pair -> T "," T { Pair.val = T.val + T.val; }
        T -> "x"        { T.val = 1; }
    }
}

#[grammar]
mod on_both_sides {
    rules! {
        syn val: i64 on E;

        E -> E "+" "1" { E.val = E.val + 1; }
           | "1"       { E.val = 1; }
    }
}

#[grammar]
mod only_in_the_body {
    rules! {
        syn val: i64 on E;

        E -> E "+" "1" { E.val = E1.val + 1; }
           | "1"       { E.val = 1; }
    }
}

fn main() {}
