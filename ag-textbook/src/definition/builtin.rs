//! The functions that need no definition.

/// A built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// `print`
    Print,
    /// `printf`
    Printf,
    /// `newtemp`, `new Temp()`
    NewTemp,
    /// `newlabel`
    NewLabel,
    /// `gen`, `emit`, `generate`
    Gen,
    /// `label`
    Label,
    /// `nextinstr`, `nextquad`
    NextInstr,
    /// `makelist`
    MakeList,
    /// `merge`
    Merge,
    /// `backpatch`
    Backpatch,
    /// `addtype`, `enter`, `top.put`
    Enter,
    /// `lookup`
    Lookup,
    /// `top.get`
    Get,
    /// `error`
    Error,
    /// `max`
    Max,
    /// `min`
    Min,
    /// `abs`
    Abs,
    /// `length`
    Length,
}
