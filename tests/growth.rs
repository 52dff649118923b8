//! The ordinary idioms cost memory in step with the input.
//!
//! Each spec passes around a value as large as its input, so one clone for each node is quadratic.
//! Allocations are counted, which unlike time is the same on every run.

use attrgram::Error;

const SMALL: usize = 400;
const LARGE: usize = 4 * SMALL;

/// Linear growth gives a factor of 4 between the two sizes, and quadratic growth nearly 16.
const MOST_GROWTH: u64 = 6;

/// Requires that `count` finds `size` things in `input(size)`, at a linear cost.
fn assert_linear(input: fn(usize) -> String, count: fn(&str) -> Result<usize, Error>) {
    let measure = |size| {
        let text = input(size);
        allocation_counter::measure(|| assert_eq!(count(&text), Ok(size)))
    };
    // The first use of a spec unpacks its tables.
    measure(SMALL);
    let small = measure(SMALL);
    let large = measure(LARGE);
    assert!(
        large.count_total <= MOST_GROWTH * small.count_total
            && large.bytes_total <= MOST_GROWTH * small.bytes_total,
        "{} allocations of {} bytes grew to {} of {}",
        small.count_total,
        small.bytes_total,
        large.count_total,
        large.bytes_total,
    );
}

/// Makes a module with a test for each entry point that is listed under each evaluator.
macro_rules! idiom {
    ($name:ident on $input:ident, default: $default:tt, on_demand: $on_demand:tt, $rules:tt) => {
        mod $name {
            evaluator!(default (), $input, $default, $rules);
            evaluator!(on_demand (evaluator = on_demand), $input, $on_demand, $rules);
        }
    };
    ($name:ident on $input:ident, $rules:tt) => {
        idiom!($name on $input,
            default: [run, evaluate, annotate], on_demand: [run, evaluate, annotate], $rules);
    };
}

macro_rules! evaluator {
    ($name:ident $options:tt, $input:ident, [], $rules:tt) => {};
    ($name:ident ($($option:tt)*), $input:ident, [$($entry:ident),+], { $($rule:tt)* }) => {
        mod $name {
            #[attrgram::grammar($($option)*)]
            mod spec {
                rules! {
                    token id = r"[a-z][a-z0-9]*";
                    syn count: usize on S;
                    $($rule)*
                }
            }

            $(
                #[test]
                fn $entry() {
                    crate::assert_linear(crate::$input, entry!($entry));
                }
            )+
        }
    };
}

macro_rules! entry {
    (run) => {
        |text| Ok(spec::run(text)?.count)
    };
    (evaluate) => {
        |text| Ok(spec::evaluate(&spec::parse(text)?)?.count)
    };
    (annotate) => {
        |text| Ok(spec::annotate(&spec::parse(text)?)?.output().count)
    };
}

fn names(size: usize) -> String {
    (0..size).map(|number| format!("a{number} ")).collect()
}

fn declared_and_used(size: usize) -> String {
    format!("{0}; {0}", names(size))
}

fn bracketed(size: usize) -> String {
    format!("{}{}{}", "(".repeat(size), names(size), ")".repeat(size))
}

fn sum(size: usize) -> String {
    format!("1{}", " + 1".repeat(size))
}

fn nested_sugar(size: usize) -> String {
    format!("{}1", "next ".repeat(size))
}

idiom!(context_in_one_visit on declared_and_used, {
    context all: Vec<&'src str> on A;
    syn hits: usize on L, A = 0, merge |a, b| a + b;

    S -> id* ";" L  { L.all = id.text; S.count = L.hits; }
    L -> L1 A | A
    A -> id         { A.hits = usize::from(A.all.contains(&id.text)); }
});

idiom!(context_in_two_visits on declared_and_used, {
    context all: Vec<&'src str> on A;
    inh total: usize on A;
    syn hit: usize on A;

    S -> id* ";" A* {
        let all: Vec<&'src str> = id.text;
        let total: usize = A.hit.iter().sum();
        A.all = all;
        A.total = total;
        S.count = total;
    }
    A -> id {
        A.hit = usize::from(A.all.contains(&id.text));
        ensure!(A.total <= A.all.len(), id, "too many");
    }
});

idiom!(context_in_two_visits_of_a_deep_tree on declared_and_used, {
    context all: Vec<&'src str> on A;
    context total: usize on A;
    syn hits: usize on L, A = 0, merge |a, b| a + b;

    S -> id* ";" L  { L.all = id.text; L.total = L.hits; S.count = L.hits; }
    L -> L1 A | A
    A -> id {
        A.hits = usize::from(A.all.contains(&id.text));
        ensure!(A.total <= A.all.len(), id, "too many");
    }
});

idiom!(context_beside_a_reference on declared_and_used, {
    context all: Vec<node::D> on A;
    syn name: &'src str on D;
    syn hit: usize on A;

    S -> D* ";" A* {
        let all: Vec<node::D> = D;
        A.all = all;
        S.count = A.hit.iter().sum();
    }
    D -> id  { D.name = id.text; }
    A -> id  { A.hit = usize::from(A.all.last().is_some_and(|d| !d->name.is_empty())); }
});

idiom!(context_in_a_fixed_point on declared_and_used, {
    context all: Vec<&'src str> on A;
    circular syn is_known: bool on A = false;

    S -> id* ";" A* {
        let all: Vec<&'src str> = id.text;
        A.all = all;
        S.count = A.is_known.iter().filter(|is_known| **is_known).count();
    }
    A -> id  { A.is_known = A.is_known || A.all.contains(&id.text); }
});

idiom!(written_copies_down on declared_and_used, {
    inh all: Vec<&'src str> on L, A;
    syn hits: usize on L, A;

    S -> id* ";" L  { L.all = id.text; S.count = L.hits; }
    L -> L1 A       { L1.all = L.all; A.all = L.all; L.hits = L1.hits + A.hits; }
       | A          { A.all = L.all; L.hits = A.hits; }
    A -> id         { A.hits = usize::from(A.all.contains(&id.text)); }
});

idiom!(implied_copies_down on declared_and_used, {
    inh all: Vec<&'src str> on L, A;
    syn hits: usize on L, A;

    S -> id* ";" L  { L.all = id.text; S.count = L.hits; }
    L -> L1 id      { ..L1; L.hits = L1.hits + usize::from(L.all.contains(&id.text)); }
       | A
    A -> id         { A.hits = usize::from(A.all.contains(&id.text)); }
});

idiom!(written_copies_up on bracketed, {
    syn all: Vec<&'src str> on E;

    S -> E           { S.count = E.all.len(); }
    E -> "(" E1 ")"  { E.all = E1.all; ensure!(!E1.all.is_empty(), E, "empty"); }
       | id+         { E.all = id.text; }
});

idiom!(implied_copies_up on bracketed, {
    syn all: Vec<&'src str> on E, T;

    S -> E          { S.count = E.all.len(); }
    E -> T
    T -> "(" E ")"  { ..E }
       | id+        { T.all = id.text; }
});

idiom!(chain_that_passes_through on declared_and_used, {
    chain all: Vec<&'src str> on A;

    S -> id* ";" L  { L.all = id.text; S.count = L.all.len(); }
    L -> L1 A | A
    A -> id         { ensure!(A.all.contains(&id.text), id, "not declared"); }
});

idiom!(chain_that_passes_through_a_list on declared_and_used, {
    chain all: Vec<&'src str> on A;

    S -> id* ";" A*  { A.all = id.text; S.count = A.all.len(); }
    A -> id          { ensure!(A.all.contains(&id.text), id, "not declared"); }
});

// `annotate` and the memo of on-demand evaluation keep the value at every step. So where a value
// grows from step to step, only the schedule's `run` and `evaluate` can be linear.

idiom!(chain_that_grows on names, default: [run, evaluate], on_demand: [], {
    chain all: Vec<&'src str> on A;

    S -> A*  { A.all = vec![]; S.count = A.all.len(); }
    A -> id  { A.all = { let mut all = A.all; all.push(id.text); all }; }
});

idiom!(merge_over_left_recursion on names, default: [run, evaluate], on_demand: [], {
    syn all: Vec<&'src str> on L, A = vec![], merge |mut a, b| { a.extend(b); a };

    S -> L   { S.count = L.all.len(); }
    L -> L1 A | A
    A -> id  { A.all = vec![id.text]; }
});

// Appending a long list to a short one copies the long one, so this joins at the cheaper end.
idiom!(merge_over_right_recursion on names, default: [run, evaluate], on_demand: [], {
    syn all: crate::Deque<'src> on L, A = Default::default(), merge crate::join;

    S -> L   { S.count = L.all.len(); }
    L -> A L1 | A
    A -> id  { A.all = [id.text].into(); }
});

type Deque<'src> = std::collections::VecDeque<&'src str>;

fn join<'src>(mut front: Deque<'src>, mut back: Deque<'src>) -> Deque<'src> {
    if front.len() >= back.len() {
        front.extend(back);
        return front;
    }
    while let Some(name) = front.pop_back() {
        back.push_front(name);
    }
    back
}

idiom!(merge_over_a_list on names, {
    syn all: Vec<&'src str> on L, A = vec![], merge |mut a, b| { a.extend(b); a };

    S -> L   { S.count = L.all.len(); }
    L -> A+
    A -> id  { A.all = vec![id.text]; }
});

idiom!(forwarding on nested_sugar, {
    syn operators: usize on E;

    S -> E                         { S.count = E.operators; }
    E -> "next" E1                 { child W: E = build::add(E1); ..W }
       | "add" "(" E1 ")" as add   { E.operators = E1.operators + 1; }
       | "1"                       { E.operators = 0; }
       | id                        { E.operators = 0; }
});

idiom!(forwarding_that_reads_a_child on sum, {
    syn is_real: bool on E;
    syn operators: usize on E;

    S -> E  { S.count = E.operators; }
    E -> E1 "+" "1" {
            child W: E = if E1.is_real { build::fadd(E1) } else { build::iadd(E1) };
            ..W
         }
       | "fadd" "(" E1 ")" as fadd  { E.is_real = true; E.operators = E1.operators; }
       | "iadd" "(" E1 ")" as iadd  { E.is_real = E1.is_real; E.operators = E1.operators + 1; }
       | "1"                        { E.is_real = false; E.operators = 0; }
       | id                         { E.is_real = true; E.operators = 0; }
});

idiom!(forwarding_that_shares_a_child on sum, {
    context is_strict: bool on E = false;
    syn is_real: bool on E;
    syn operators: usize on E;

    S -> E  { S.count = E.operators; }
    E -> E1 "+" "1" {
            share E1;
            child W: E = if E1.is_real { build::fadd(E1) } else { build::iadd(E1) };
            ..W
         }
       | "fadd" "(" E1 ")" as fadd  { E.is_real = true; E.operators = E1.operators; }
       | "iadd" "(" E1 ")" as iadd  { E.is_real = E1.is_real; E.operators = E1.operators + 1; }
       | "1"                        { E.is_real = E.is_strict; E.operators = 0; }
       | id                         { E.is_real = true; E.operators = 0; }
});
