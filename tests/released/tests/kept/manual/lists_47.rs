#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod settings {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+" { value: u32 = text.parse()? }

        syn keys: Vec<&'src str> on S;
        syn values: Vec<Option<Vec<u32>>> on S;

        S -> (id ("=" num+)?) ++ ";"  { S.keys = id.text; S.values = num.value; }
    }
}

let output = settings::run("size = 3 4; bold")?;
assert_eq!(output.keys, ["size", "bold"]);
assert_eq!(output.values, [Some(vec![3, 4]), None]);
Ok::<(), attrgram::Error>(())
}
