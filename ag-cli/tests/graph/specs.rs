//! Specs for `agc graph` to read. Nothing compiles this file.

#[grammar]
mod circular {
    rules! {
        inh i: u8 on A, B;
        syn s: u8 on S, A, B;

        S -> A   { A.i = A.s; }
        A -> B
        B -> "p" { B.s = 7; }
           | "q" { B.s = B.i; }
    }
}

#[grammar]
mod unordered {
    rules! {
        inh i1: u8 on X;
        inh i2: u8 on X;
        syn s1: u8 on X;
        syn s2: u8 on X;
        syn r: u8 on S;

        S -> "a" X { X.i1 = 1; X.i2 = X.s1; S.r = X.s2; }
           | "b" X { X.i2 = 1; X.i1 = X.s2; S.r = X.s1; }
        X -> "x"   { X.s1 = X.i1 + 1; X.s2 = 10 * X.i2; }
    }
}

#[grammar]
mod fields {
    rules! {
        token num = r"[0-9]+" { size: usize = text.parse()? }

        chain offset: usize on Field = 0;
        context unit: usize on Field;
        syn end: usize on Record;

        Record -> num ":" Field ++ "," { Field.unit = num.size; Record.end = Field.offset; }
        Field -> num { Field.offset = Field.offset + num.size * Field.unit; }
    }
}

#[grammar]
mod lists {
    rules! {
        inh total: usize on B;
        reverse chain n: usize on B = 0;
        syn v: usize on S, A, B;

        S -> A* ";" B* ("!" A1)? {
            B.total = A.v.len() + B.index;
            B.n = 0;
            S.v = B.v.len() + A1.v.unwrap_or(0) + B.n;
        }
        A -> "a" { A.v = 1; }
        B -> "b" { B.v = B.total; B.n = B.n + 1; }
    }
}

#[grammar]
mod alike {
    rules! {
        syn v: usize on S, A;

        S -> A1* ";" A2* { S.v = A1.v.len() + A2.v.len(); }
           | "[" ("(" A* ")") ** "," "]" { S.v = A.v.len(); }
        A -> "a" { A.v = 1; }
    }
}

#[grammar]
mod quotes {
    rules! {
        token word = r#"[^ "]+"#;

        syn n: usize on S;

        S -> "\"" word "\\N" { S.n = word.text.len(); }
    }
}

#[grammar]
mod incomplete {
    rules! {
        syn n: usize on S;

        S -> "a"
    }
}
