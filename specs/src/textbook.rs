//! The classic definitions in the textbook's own notation, from the folder `textbook/`.

/// A syntax-directed definition or a translation scheme, which `agc` runs by its name.
#[derive(Clone, Copy, Debug)]
pub struct Classic {
    /// The name of its file, without `.sdd`. No standard spec has the same name.
    pub name: &'static str,
    /// What it shows, in one line.
    pub summary: &'static str,
    /// An input that it accepts.
    pub sample: &'static str,
    /// The text of its file.
    pub source: &'static str,
}

/// Every classic, in a good order for reading them.
pub static TEXTBOOK: &[Classic] = &[
    Classic {
        name: "desk_calculator",
        summary: "The desk calculator; every attribute is synthesized",
        sample: "3 * 5 + 4 n",
        source: include_str!("../textbook/desk_calculator.sdd"),
    },
    Classic {
        name: "declarations",
        summary: "An inherited type, and the symbol table",
        sample: "real id1, id2, id3",
        source: include_str!("../textbook/declarations.sdd"),
    },
    Classic {
        name: "type_coercion",
        summary: "Type checking that widens an integer where it meets a real",
        sample: "real x; int i; x = x * 2 + i;",
        source: include_str!("../textbook/type_coercion.sdd"),
    },
    Classic {
        name: "syntax_tree",
        summary: "A syntax tree from `new Node` and `new Leaf`",
        sample: "a - 4 + c",
        source: include_str!("../textbook/syntax_tree.sdd"),
    },
    Classic {
        name: "top_down_calculator",
        summary: "The calculator without left recursion",
        sample: "9 - 5 + 2 * 3",
        source: include_str!("../textbook/top_down_calculator.sdd"),
    },
    Classic {
        name: "array_types",
        summary: "The type and the width of an array",
        sample: "int[2][3]",
        source: include_str!("../textbook/array_types.sdd"),
    },
    Classic {
        name: "binary_fractions",
        summary: "Knuth's binary numerals, which are not L-attributed",
        sample: "1101.01",
        source: include_str!("../textbook/binary_fractions.sdd"),
    },
    Classic {
        name: "postfix",
        summary: "Infix to postfix, by actions inside productions",
        sample: "9 - 5 + 2 * x",
        source: include_str!("../textbook/postfix.sdd"),
    },
    Classic {
        name: "three_address_code",
        summary: "Three-address code, with inherited labels",
        sample: "while (i < n) i = i + 1;",
        source: include_str!("../textbook/three_address_code.sdd"),
    },
    Classic {
        name: "backpatching",
        summary: "Jumps whose targets are filled in later",
        sample: "if (x < 100 || x > 200 && x != y) x = 0;",
        source: include_str!("../textbook/backpatching.sdd"),
    },
];

/// The classic with this name.
pub fn find_classic(name: &str) -> Option<&'static Classic> {
    TEXTBOOK.iter().find(|classic| classic.name == name)
}
