use attrgram::grammar;

#[grammar]
mod foreign_name {
    rules! {
        syn val: int on S;

        S -> "a" { S.val = 1; }
    }
}

#[grammar]
mod no_lifetime {
    rules! {
        token id = r"[a-z]+";
        syn name: &str on S;

        S -> id { S.name = id.text; }
    }
}

#[grammar]
mod unknown {
    rules! {
        token id = r"[a-z]+" { key: Key = text.into() }
        syn val: Vec<Value> on S;
        syn size(unit: Unit): usize on S;

        S -> id { let copy: Local = id.key; S.val = vec![copy]; S.size(unit) = 1; }
    }
}

#[grammar]
mod no_derives {
    pub enum Type {
        Int,
    }

    rules! {
        syn ty: Type on S, T;
        inh expected: Type on T;

        S -> T   { T.expected = Type::Int; S.ty = T.ty; }
        T -> "a" { T.ty = T.expected; }
    }
}

pub struct Outside(u8);

#[grammar]
mod defined_outside {
    use super::Outside;

    rules! {
        syn all: Vec<Outside> on S;

        S -> S1 "a" { S.all = S1.all; }
           | %empty { S.all = vec![Outside(1)]; }
    }
}

#[grammar(evaluator = on_demand)]
mod borrowing_and_on_demand {
    pub struct Name<'a>(&'a str);

    rules! {
        token id = r"[a-z]+";
        syn name: Name<'src> on S, T;

        S -> T  { S.name = T.name; }
        T -> id { T.name = Name(id.text); }
    }
}

// This one is right: the `impl` need not be in the module.
#[grammar]
mod implemented_outside {
    pub struct Count(pub u8);

    rules! {
        syn count: Count on S;

        S -> "a" { S.count = Count(1); }
    }
}

impl Clone for implemented_outside::Count {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

fn main() {
    let _ = foreign_name::run("a");
    let _ = no_derives::run("a");
}
