//! A merge that appends moves the first value, and any other still meets the default.

use attrgram::grammar;

#[grammar]
mod left {
    #[derive(Clone, Debug, Default)]
    pub struct Joins(pub usize);

    impl Joins {
        fn extend(&mut self, other: Joins) {
            self.0 += other.0 + 1;
        }
    }

    fn append<T>(mut earlier: Vec<T>, mut later: Vec<T>) -> Vec<T> {
        earlier.append(&mut later);
        earlier
    }

    rules! {
        token id = r"[a-z]+";
        syn names: Vec<&'src str> on L, A = vec![], merge |mut a, b| { a.extend(b); a };
        syn lengths: Vec<usize> on L, A = Vec::new(), merge append;
        syn marked: String on L, A = "^".into(), merge |a, b| a + &b;
        syn commas: String on L, A = String::new(), merge |a, b| format!("{a},{b}");
        syn joins: Joins on L, A = Joins(0), merge |mut a, b| { a.extend(b); a };

        L -> L1 A | A
        A -> id {
            A.names = { let mut all = Vec::with_capacity(77); all.push(id.text); all };
            A.lengths = { let mut all = Vec::with_capacity(77); all.push(id.text.len()); all };
            A.marked = id.text.into();
            A.commas = id.text.into();
        }
    }
}

#[test]
fn appending_to_an_empty_default_is_a_move() {
    let output = left::run("a bb c").unwrap();
    assert_eq!(output.names, ["a", "bb", "c"]);
    assert_eq!(output.lengths, [1, 2, 1]);
    // They are still the first element's vectors.
    assert_eq!((output.names.capacity(), output.lengths.capacity()), (77, 77));
}

#[test]
fn a_default_that_counts_is_used_at_every_level() {
    let output = left::run("a b c").unwrap();
    assert_eq!((&*output.marked, &*output.commas, output.joins.0), ("^^abc", ",,a,b,c", 4));
}
