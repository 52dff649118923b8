use attrgram::grammar;

#[grammar]
mod missing {
    rules! {
        syn val: i64 on E, T;
        inh scale: i64 on T;

        E -> E1 "+" T { T.scale = 1; }
           | "-" T    { E.val = -T.val; }
        T -> "x"      { T.val = T.scale; }
    }
}

#[grammar]
mod doubled {
    rules! {
        syn val: i64 on S;

        S -> "a" {
            S.val = 1;
            S.val = 2;
        }
    }
}

#[grammar]
mod wrong_direction {
    rules! {
        syn val: i64 on S, T;
        inh scale: i64 on T;

        S -> "-" T { T.scale = 1; S.val = T.val; T.val = 0; }
        T -> "x"   { T.val = T.scale; T.scale = 2; }
    }
}

#[grammar]
mod no_value_on_a_path {
    rules! {
        syn val: i64 on S, Block, Use;
        context depth: i64 on Use;

        S -> Block "."       { S.val = Block.val; }
        Block -> "{" Use "}" { Block.val = Use.val; }
        Use -> "x"           { Use.val = Use.depth; }
    }
}

fn main() {}
