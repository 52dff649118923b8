#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod uses {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+";

        syn names: Vec<String> on E = vec![], merge |mut a, b| { a.extend(b); a };

        E -> id "(" Args ")"
           | id  { E.names = vec![id.text.into()]; }
           | num
        Args -> E ** ","
    }
}

assert_eq!(uses::run("f(x, g(1, y), z)")?.names, ["x", "y", "z"]);
Ok::<(), attrgram::Error>(())
}
