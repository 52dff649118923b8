#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod binary {
    rules! {
        reverse chain weight: u32 on Bit = 1;
        syn val: u32 on Number, Bit;

        Number -> Bit+  { Number.val = Bit.val.iter().sum(); }
        Bit -> "0"      { Bit.val = 0;          Bit.weight = 2 * Bit.weight; }
             | "1"      { Bit.val = Bit.weight; Bit.weight = 2 * Bit.weight; }
    }
}

let output = binary::run("1101")?;
assert_eq!((output.val, output.weight), (13, 16));
Ok::<(), attrgram::Error>(())
}
