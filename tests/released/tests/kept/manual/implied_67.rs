#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod layout {
    rules! {
        token id = r"[a-z]+";

        chain offset: usize on Field;
        syn start: usize on Field;
        syn size: usize on Type;

        Type -> "char"          { Type.size = 1; }
              | "int"           { Type.size = 4; }
              | "{" Field* "}"  { Field.offset = 0; Type.size = Field.offset; }
        Field -> id ":" Type    { Field.start = Field.offset;
                                  Field.offset = Field.offset + Type.size; }
    }
}

let tree = layout::parse("{ a: int  b: { c: char  d: int }  e: char }")?;
let annotated = layout::annotate(&tree)?;
let starts: Vec<_> = annotated.nodes::<layout::node::Field>().map(|f| *f.start()).collect();
assert_eq!(starts, [0, 4, 0, 1, 9]);
assert_eq!(annotated.output().size, 10);
Ok::<(), attrgram::Error>(())
}
