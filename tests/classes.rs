//! The grammars that separate the classes give their values. `g7` is circular, and does not compile.

include!("classes/g1.rs");
include!("classes/g2.rs");
include!("classes/g3.rs");
include!("classes/g4.rs");
include!("classes/g5.rs");
include!("classes/g6.rs");

// Its useless productions earn warnings, which a macro can give only as deprecations.
#[allow(deprecated)]
#[path = "classes/g8.rs"]
mod g8_file;
use g8_file::g8;

/// Asserts a result through each entry point.
macro_rules! gives {
    ($spec:ident, $text:literal, $field:ident, $value:expr) => {{
        let tree = $spec::parse($text).unwrap();
        assert_eq!($spec::run($text).unwrap().$field, $value);
        assert_eq!($spec::evaluate(&tree).unwrap().$field, $value);
        assert_eq!($spec::annotate(&tree).unwrap().output().$field, $value);
    }};
}

#[test]
fn s_attributed() {
    gives!(g1, "1101", v, 13);
}

#[test]
fn l_attributed() {
    gives!(g2, "int a, b", out, [("a", "int"), ("b", "int")]);
}

#[test]
fn ordered() {
    gives!(g3, "1101.01", v, 13.25);
}

#[test]
fn an_order_that_kastens_misses() {
    gives!(g4, "x y", r, 120);
}

#[test]
fn two_parents_that_need_opposite_orders() {
    gives!(g5, "a x", r, 20);
    gives!(g5, "b x", r, 11);
}

#[test]
fn a_cycle_that_no_one_tree_has() {
    gives!(g6, "a", r, 12);
    gives!(g6, "b", r, 24);
}

#[test]
fn cycles_in_useless_productions() {
    gives!(g8, "x", r, 1);
}
