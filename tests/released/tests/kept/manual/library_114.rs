#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod settings {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+";

        syn good: usize on File, Line = 0, merge |a, b| a + b;

        File -> Line*
        Line -> id "=" num ";"  { Line.good = 1; }
              | %error ";"
    }
}

let (tree, errors) = settings::parse_recovering("a = 1;\nb = = 2;\nc = 3;\nd 4;");
let places: Vec<_> = errors.iter().map(|error| (error.line, error.column)).collect();
assert_eq!(places, [(2, 5), (4, 3)]);
assert_eq!(settings::evaluate(&tree.unwrap())?.good, 2);
assert!(settings::parse_recovering("a = 1; b =").0.is_none());
Ok::<(), attrgram::Error>(())
}
