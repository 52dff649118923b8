//! The names of the built-in functions, and the arguments that each takes.

use std::ops::RangeInclusive;

use crate::definition::Builtin;

/// Each built-in's usual name comes before its others.
pub const NAMES: [(&str, Builtin); 25] = [
    ("print", Builtin::Print),
    ("printf", Builtin::Printf),
    ("newtemp", Builtin::NewTemp),
    ("newlabel", Builtin::NewLabel),
    ("new", Builtin::NewLabel),
    ("gen", Builtin::Gen),
    ("emit", Builtin::Gen),
    ("generate", Builtin::Gen),
    ("label", Builtin::Label),
    ("nextinstr", Builtin::NextInstr),
    ("nextquad", Builtin::NextInstr),
    ("nextstat", Builtin::NextInstr),
    ("makelist", Builtin::MakeList),
    ("merge", Builtin::Merge),
    ("backpatch", Builtin::Backpatch),
    ("addtype", Builtin::Enter),
    ("enter", Builtin::Enter),
    ("top.put", Builtin::Enter),
    ("lookup", Builtin::Lookup),
    ("top.get", Builtin::Get),
    ("error", Builtin::Error),
    ("max", Builtin::Max),
    ("min", Builtin::Min),
    ("abs", Builtin::Abs),
    ("length", Builtin::Length),
];

/// The built-in of a name in any style: `newtemp`, `newTemp` or `new_temp`.
pub fn named(name: &str) -> Option<Builtin> {
    let name = name.replace('_', "");
    NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)).map(|&(_, builtin)| builtin)
}

/// Whether a name is an action that may do without brackets, as in `print 1`.
pub fn is_command(name: &str) -> bool {
    matches!(named(name), Some(Builtin::Print | Builtin::Printf | Builtin::Gen | Builtin::Error))
}

/// How many arguments a built-in takes, and a call that shows them.
pub fn signature(builtin: Builtin) -> (RangeInclusive<usize>, &'static str) {
    const ANY: usize = usize::MAX;
    match builtin {
        Builtin::Print => (0..=ANY, "print(E.val)"),
        Builtin::Printf => (1..=ANY, "printf('%d', E.val)"),
        Builtin::NewTemp => (0..=0, "newtemp()"),
        Builtin::NewLabel => (0..=0, "newlabel()"),
        Builtin::Gen => (1..=ANY, "gen('goto' S.next)"),
        Builtin::Label => (1..=1, "label(S.next)"),
        Builtin::NextInstr => (0..=0, "nextinstr"),
        Builtin::MakeList => (0..=1, "makelist(nextinstr)"),
        Builtin::Merge => (2..=ANY, "merge(B1.truelist, B2.truelist)"),
        Builtin::Backpatch => (2..=2, "backpatch(B.truelist, M.instr)"),
        Builtin::Enter => (1..=ANY, "addtype(id.entry, T.type)"),
        Builtin::Lookup => (1..=1, "lookup(id.entry)"),
        Builtin::Get => (1..=1, "top.get(id.lexeme)"),
        Builtin::Error => (0..=ANY, "error('the types differ')"),
        Builtin::Max => (1..=ANY, "max(a, b)"),
        Builtin::Min => (1..=ANY, "min(a, b)"),
        Builtin::Abs => (1..=1, "abs(E.val)"),
        Builtin::Length => (1..=1, "length(L.items)"),
    }
}
