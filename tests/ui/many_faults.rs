use attrgram::grammar;

#[grammar]
mod calc {
    pub enum Sign {
        Plus,
    }

    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        token id = r"[a-z]*";
        syn val: i64 on E;
        syn depth: u32 on E;

        E -> E1 "+" E2 { E.val = E1.val + E2.val; E.depth = E1.dpeth; }
           | num       { E.val = num.lexval; }
           | id        { E.val = 0; E.val = 1; E.depth = 0; }
           | "?"       { E.val = E.depth.into(); E.depth = E.val as u32; }
    }
}

// None of this gets an error.
fn main() -> Result<(), attrgram::Error> {
    let _ = calc::Sign::Plus;
    let output: calc::Output = calc::run("1 + 2")?;
    let _: (i64, u32) = (output.val, output.depth);
    let tree = calc::parse("1")?;
    let _ = calc::evaluate(&tree)?.val;
    let _ = calc::annotate(&tree);
    Ok(())
}
