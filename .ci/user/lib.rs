//! A user's library under strict lints. `.ci/install` builds it against a git dependency.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs)]

/// Constants, which may be used before they are defined: `a = b + 1; b = 2;`.
#[attrgram::grammar(extensible)]
pub mod constants {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        left "+";

        context find(name: &'src str): Option<node::Def> on Def, E;
        syn defs: Vec<node::Def> on Program;
        syn name: &'src str on Def;
        syn val: i64 on Def, E;
        syn values: Vec<i64> on Program;

        Program -> Def* {
            Def.find(name) = root->defs.iter().copied().find(|def| def->name == name);
            Program.defs = Def;
            Program.values = Def.val;
        }
        Def -> id "=" E ";"      { Def.name = id.text; Def.val = E.val; }
        E -> E1 "+" E2 as sum    { E.val = E1.val + E2.val; }
           | num                 { E.val = num.lexval; }
           | id {
                E.val = {
                    let def = E.find(id.text).ok_or("no such constant")?;
                    def->val
                };
           }
    }
}

/// Sums, which need no tree and so get other code.
#[attrgram::grammar(start = E)]
pub mod sums {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        syn val: i64 on E;

        E -> E1 "+" num  { E.val = E1.val + num.lexval; }
           | num         { E.val = num.lexval; }
    }
}
