//! The layout of a parse tree: one array of 32-bit words, with a *record* for each nonterminal node.
//!
//! A node's id is the offset of its record, and children come before their parents. Take the input
//! `7 + 42` and these productions:
//!
//! ```text
//! 0: E -> E1 "+" T      1: E -> T      2: T -> num
//! ```
//!
//! The tree has four nonterminal nodes, and three records:
//!
//! ```text
//!  id | header rank start end | operands     the node
//! ----+-----------------------+-----------   ------------------------------------
//!   0 |   2     0     0    1  |              T over `7`, and the E above it
//!   4 |   2     1     4    6  |              T over `42`
//!   8 |   0     2     0    6  |  0  2  4     E: its E1 is 0, "+" is at 2, T is 4
//! ```
//!
//! - A token has no record. `num` starts and ends where its `T` does, so it needs no words, and a
//!   literal needs only its start. The schema's [`Operand`](crate::schema::Operand)s say which.
//! - `E -> T` is *elided*: the record of the `T` stands for the `E` too. So it takes a symbol as well
//!   as an id to name a node.
//! - Symbols that can share a record, here `E` and `T`, are one *family*. A record's rank counts those
//!   of its family, and indexes the columns in which attribute values are kept.
//!
//! On-demand evaluation needs to go up as well as down. Its records are *linked*: none is elided, and
//! each has [`PARENT`] and [`SITE`] before its operands. Those of lists and options also have [`OWNER`].

/// The production in the low half, and flags. Unless it is linked, a group's record may name the
/// production of any group of the same shape, so only its [`EMPTY`] flag counts.
pub const HEADER: usize = 0;
/// The record's number among those of its family.
pub const RANK: usize = 1;
/// The offset of the node's first byte.
pub const START: usize = 2;
/// The offset just past its last byte.
pub const END: usize = 3;
/// How many words every record begins with.
pub const FIXED_WORDS: usize = 4;

/// Linked: the parent's id.
pub const PARENT: usize = 4;
/// Linked: the site at which the parent holds it.
pub const SITE: usize = 5;
/// Linked, in a group's records: the node whose production holds the group.
pub const OWNER: usize = 6;

/// The flag of a group's empty production.
pub const EMPTY: u32 = 1 << 16;
/// The flag of a built record whose tokens are not all in the input. Its operands for tokens mean
/// nothing; one more word follows it, with the index of its first built token.
pub const BUILT: u32 = 1 << 17;
/// Linked: the flag of an original, of which only a copy is attributed, and of all below it.
pub const ORIGINAL: u32 = 1 << 18;
/// Linked: the flag of a record that an edit has taken out of its tree.
pub const REMOVED: u32 = 1 << 19;
/// No node, or no token.
pub const NONE: u32 = u32::MAX;

/// The most productions in a grammar, since a header has 16 bits for one.
pub const MAX_PRODUCTIONS: usize = 1 << 16;

/// The offset of a record's first operand.
pub const fn first_operand(is_linked: bool, is_group: bool) -> usize {
    match (is_linked, is_group) {
        (false, _) => FIXED_WORDS,
        (true, false) => SITE + 1,
        (true, true) => OWNER + 1,
    }
}

/// Where a record keeps which token a choice matched, given where it keeps that token's end.
/// A built record has [`NONE`] there.
pub const fn member_word(end: usize) -> usize {
    end + 1
}
