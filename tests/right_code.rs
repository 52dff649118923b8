//! The Rust in and around a spec means what it would mean anywhere else.

#![deny(warnings)]

use attrgram::grammar;

#[grammar]
mod moves {
    use std::cell::RefCell;
    use std::rc::Rc;

    fn weigh(list: Vec<u8>) -> usize {
        list.len()
    }

    fn owners(cell: Rc<RefCell<String>>) -> usize {
        cell.borrow().len()
    }

    macro_rules! later {
        ($value:expr) => {
            || $value
        };
    }

    rules! {
        token id = r"[a-z]+";
        syn names: Vec<String> on L, S;
        syn v: Vec<u8> on A;
        syn cell: Rc<RefCell<String>> on A;
        syn compound: usize on S;
        syn deferred: usize on S;
        syn guarded: usize on S;

        S -> L A {
            S.names = L.names;
            S.compound = { let mut h = [0; 4]; h[A.v.len()] += weigh(A.v); h[1] };
            S.deferred = { let size = later!(A.v.len()); weigh(A.v) + size() };
            S.guarded = A.cell.borrow().len() + owners(A.cell);
        }
        A -> "!" { A.v = vec![1]; A.cell = Rc::new(RefCell::new("abc".into())); }
        L -> id { L.names = vec![id.text.into()]; }
           | L1 "," id+ {
            L.names = {
                let new = id.text.into_iter().map(String::from).filter(|n| !L1.names.contains(n));
                let mut all = L1.names;
                all.extend(new);
                all
            };
        }
    }
}

#[test]
fn a_value_is_not_moved_while_it_is_borrowed() {
    let output = moves::run("a, b a !").unwrap();
    assert_eq!(output.names, ["a", "b"]);
    assert_eq!((output.compound, output.deferred, output.guarded), (1, 2, 6));
}

#[grammar]
mod unique {
    #[derive(Debug)]
    pub struct Name(pub String);

    impl Clone for Name {
        fn clone(&self) -> Name {
            panic!("`{}` was cloned", self.0)
        }
    }

    rules! {
        token id = r"[a-z]+";
        syn names: Vec<Name> on L;

        L -> %empty { L.names = vec![]; }
           | L1 id {
            L.names = {
                let is_known = (0..L1.names.len()).any(|at| L1.names[at].0 == id.text);
                let mut all = L1.names;
                all.extend((!is_known).then(|| Name(id.text.into())));
                all
            };
        }
    }
}

#[test]
fn a_value_moves_once_the_closure_that_read_it_is_gone() {
    assert_eq!(unique::run("a b a c").unwrap().names.len(), 3);
}

#[grammar]
mod copies {
    rules! {
        token num = r"[0-9]+" { v: u32 = text.parse()? }
        syn last: Option<u32> on S;
        syn joined: Vec<u32> on S;
        syn all: Vec<u32> on L;

        S -> num* ";" L {
            let total: u32 = 1;
            S.last = num.v.pop();
            S.joined = {
                let mut total = vec![total];
                total[0] += 1;
                total.append(&mut L.all);
                total
            };
        }
        L -> num { L.all = vec![num.v]; }
    }
}

#[test]
fn a_change_that_nothing_misses_gets_no_warning() {
    let output = copies::run("1 2 3; 4").unwrap();
    assert_eq!((output.last, output.joined), (Some(3), vec![2, 4]));
}

#[grammar]
mod two_lines {
    #[rustfmt::skip]
    rules! {
        token id = r"[a-z]+";
        syn code: String on S;
        S -> id { S.code = format!("push {}
ret", id.text); }
    }
}

#[test]
fn a_skipped_block_may_have_a_string_of_two_lines() {
    assert_eq!(two_lines::run("a").unwrap().code, "push a\nret");
}

#[grammar(extensible)]
mod counted {
    rules! {
        token id = r"[a-z]+";
        syn count: usize on S;
        S -> Item* { S.count = Item.len(); }
        Item -> id
    }
}

#[grammar(extends(counted))]
mod measured {
    rules! {
        syn len: usize on S, Item = 0, merge |a, b| a + b;
        syn twice: usize on S;
        S -> Item* { S.twice = Item.len() + Item.len.iter().sum::<usize>(); }
        Item -> id { Item.len = 1; }
    }
}

#[test]
fn an_attribute_does_not_hide_a_method_of_a_list() {
    let output = measured::run("a b").unwrap();
    assert_eq!((output.count, output.len, output.twice), (2, 2, 4));
}

#[grammar]
mod namesakes {
    rules! {
        syn v: i64 on S, typed = 1, merge |a, b| a + b;
        syn f: for<'a> fn(&'a str) -> &'a str on S;
        syn g: for<'src> fn(&'src str) -> &'src str on S;

        S -> typed node build symbol Tree Output Node rt std Vec str {
            S.v = typed.v + 1;
            S.f = str::trim;
            S.g = str::trim_end;
        }
        typed -> "x";
        node -> %empty; build -> %empty; symbol -> %empty; Tree -> %empty; Output -> %empty;
        Node -> %empty; rt -> %empty; std -> %empty; Vec -> %empty; str -> %empty;
    }
}

#[test]
fn symbols_and_lifetimes_may_be_named_like_generated_ones() {
    let annotated = namesakes::annotate(&namesakes::parse("x").unwrap()).unwrap();
    assert_eq!(annotated.nodes::<namesakes::node::typed>().count(), 1);
    let root = annotated.root();
    assert_eq!((*root.v(), root.f()(" a "), root.g()(" a ")), (2, "a", " a"));
}

mod outer {
    #[derive(Clone, Debug, PartialEq)]
    pub enum Output {
        Num(i64),
    }

    #[derive(Clone, Debug, PartialEq)]
    pub struct Tree<'a>(pub &'a str);

    #[derive(Clone, Debug, PartialEq)]
    pub struct Input {
        pub base: i64,
    }

    pub mod more {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Annotated(pub u8);
    }

    pub mod node {
        pub const WEIGHT: i64 = 10;
    }

    pub mod build {
        pub fn double(n: i64) -> i64 {
            2 * n
        }
    }

    #[attrgram::grammar]
    pub mod spec {
        use super::*;
        use more::*;

        fn wrap(n: i64) -> Output {
            Output::Num(n)
        }

        rules! {
            inh settings: Input on S;
            syn all: Vec<Output> on S;
            syn leaf: Tree<'src> on S;
            syn mark: Annotated on S;

            S -> "x" {
                let me: node::S = S;
                S.all = vec![Output::Num(build::double(S.settings.base)), wrap(node::WEIGHT)];
                S.leaf = Tree(me->text);
                S.mark = Annotated::default();
            }
        }
    }
}

#[test]
fn a_generated_item_does_not_hide_an_imported_one() {
    let input = outer::spec::Input { settings: outer::Input { base: 2 } };
    let output: outer::spec::Output = outer::spec::run_with("x", input).unwrap();
    assert_eq!(output.all, [outer::Output::Num(4), outer::Output::Num(10)]);
    assert_eq!((output.leaf, output.mark), (outer::Tree("x"), outer::more::Annotated(0)));
}

#[grammar]
mod nested {
    use std::collections::*;

    fn one() -> usize {
        use super::outer::node;
        node::WEIGHT as usize / 10
    }

    rules! {
        token quoted = r"'[^']*'";
        syn n: usize on S;

        S -> "x" { S.n = BTreeSet::from([1]).len(); }
           | quoted { let inner: Output = run(quoted.text.trim_matches('\''))?; S.n = inner.n + one(); }
    }
}

#[test]
fn a_generated_type_keeps_its_name_where_the_spec_makes_one() {
    assert_eq!(nested::run("'x'").unwrap().n, 2);
}

#[grammar]
mod functions {
    use std::rc::Rc;

    type Function = Rc<dyn Fn(i64) -> i64>;

    rules! {
        token num = r"[0-9]+" { n: i64 = text.parse()? }
        syn f: Rc<dyn Fn(i64) -> i64> on E;
        syn g: Function on E;

        E -> "x" { E.f = Rc::new(|x| x); E.g = Rc::new(|x| x); }
           | E1 "+" num {
            E.f = Rc::new(move |x| (E1.f)(x) + num.n);
            E.g = Rc::new(|x| (0..2).map(move |i| i * E1.g(x)).sum::<i64>() * num.n);
        }
    }
}

#[test]
fn a_closure_in_an_attribute_owns_what_it_reads() {
    let output = functions::run("x + 3 + 2").unwrap();
    assert_eq!(((output.f)(4), (output.g)(4)), (9, 24));
}

macro_rules! note {
    ($($all:tt)*) => { format!($($all)*) };
}

#[grammar]
mod captures {
    rules! {
        syn v: String on S;

        S -> "x" {
            let t: u8 = 1;
            let width: usize = 3;
            let own: &'static str = concat!("{own}");
            S.v = note!("{t:width$}") + &note!("{t}{own}", t = 2);
            debug_assert_eq!(t, 1, "{t} {own}");
        }
    }
}

#[test]
fn any_macro_can_format_a_local() {
    assert_eq!(captures::run("x").unwrap().v, "  12{own}");
}

/// Specs under every lint that generated code might have to allow.
#[forbid(dead_code, unreachable_code, unused, unused_braces, unused_imports, unused_parens)]
#[forbid(irrefutable_let_patterns, non_camel_case_types, non_snake_case, unused_macros)]
#[forbid(missing_copy_implementations, missing_debug_implementations, missing_docs)]
#[forbid(private_bounds, private_interfaces, single_use_lifetimes, unused_lifetimes)]
pub mod strict {
    /// Scheduled.
    #[attrgram::grammar(extensible)]
    pub mod base {
        fn fail() -> ! {
            panic!("not yet")
        }

        rules! {
            token num = r"[0-9]+" { value: i64 = text.parse()? }
            syn Total: i64 on S, item;

            S -> item* { S.Total = i64::abs({ item.Total }.into_iter().sum()); }
            item -> num as number {
                item.Total = i64::abs({ num.value });
                ensure!(matches!(num.value, 0..100), num, "too large");
            }
                  | "?" { item.Total = todo!(); }
                  | "!" { item.Total = fail(); fail(); }
        }
    }

    /// On demand.
    #[attrgram::grammar(extends(base))]
    pub mod more {
        rules! {
            syn first: i64 on S;
            S -> item* { S.first = item.first().map_or(0, |first| first->Total); }
        }
    }
}

#[forbid(unreachable_pub)]
#[grammar(extensible)]
mod private {
    fn spare() -> u8 {
        2
    }

    rules! { syn v: u8 on S = spare(); S -> "x" { S.v = 1; } }
}

#[test]
fn lints_may_be_forbidden() {
    let output = strict::more::run("1 2").unwrap();
    assert_eq!((output.Total, output.first), (3, 1));
    assert_eq!(private::run("x").unwrap().v, 1);
}
