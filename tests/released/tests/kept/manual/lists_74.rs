#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod steps {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+" { value: usize = text.parse()? }

        inh place: String on Step;
        syn line: String on Step;
        syn lines: Vec<String> on Recipe;

        Recipe -> (num "." Step)+ {
            let count: usize = Step.index.len();
            Step.place = format!("{} of {count}", Step.index + 1);
            Recipe.lines = Step.line;
            for num {
                ensure!(num.value == num.index + 1, num, "`{}` is step {}", Step.text, num.index + 1);
            }
        }
        Step -> id  { Step.line = format!("{}: {}", Step.place, id.text); }
    }
}

assert_eq!(steps::run("1. mix 2. bake")?.lines, ["1 of 2: mix", "2 of 2: bake"]);
assert_eq!(steps::run("1. mix 3. bake").unwrap_err().to_string(), "1:8: `bake` is step 2");
Ok::<(), attrgram::Error>(())
}
