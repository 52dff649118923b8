use attrgram::grammar;

#[grammar]
mod across_productions {
    rules! {
        token num = r"[0-9]+";
        syn total: u32 on S;
        syn size: u32 on A;
        inh offset: u32 on A;

        S -> "(" A ")" { A.offset = A.size; S.total = A.size; }
        A -> "x"       { A.size = 1; }
           | num "!"   { A.size = A.offset + 1; }
    }
}

#[grammar]
mod through_a_generated_equation {
    rules! {
        syn size: u32 on S, A, B;
        context offset: u32 on A, B;

        S -> A "."  { A.offset = A.size; S.size = A.size; }
        A -> B "!"  { A.size = B.size; }
        B -> "b"    { B.size = B.offset; }
    }
}

#[grammar]
mod directly {
    rules! {
        syn val: u32 on S;

        S -> "a" { S.val = S.val + 1; }
    }
}

fn main() {}
