use attrgram::grammar;

#[grammar]
mod wrong_node {
    rules! {
        syn size: usize on A;
        syn total: usize on S;

        S -> A B { S.total = A->size + B->size; }
        A -> "a" { A.size = 1; }
        B -> "b"
    }
}

#[grammar]
mod no_equality {
    #[derive(Clone, Debug)]
    pub struct Opaque;

    rules! {
        circular syn value: Opaque on S = Opaque;

        S -> "a" { S.value = S.value; }
    }
}

#[grammar]
mod misused {
    rules! {
        collect uses: Vec<node::S> on S;
        syn find(name: &'src str): bool on S;
        syn count: usize on S;
        circular syn open: bool on S;

        S -> "a" {
            S.uses = vec![];
            S.find(name) = S.find;
            S.count = { root->uses += S; root->cuont };
            S.open = true;
        }
    }
}

#[grammar]
mod local_cycle {
    rules! {
        lazy syn up: usize on S;
        syn down: usize on S;

        S -> "a" { S.up = S.down + root->span.end; S.down = S.up; }
    }
}

#[grammar]
mod copies_itself {
    rules! {
        S -> "(" S1 ")" as wrap
           | "a" { child W: S = build::wrap(S); }
    }
}

fn main() {}
