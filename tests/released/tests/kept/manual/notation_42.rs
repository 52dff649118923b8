#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod lines {
    rules! {
        token word = r"\p{Alphabetic}+" { letters: usize = text.chars().count() }
        skip nested "/*" "*/";

        syn letters: usize on Lines;

        Lines -> Lines1 word "\n"  { Lines.letters = Lines1.letters + word.letters; }
               | %empty            { Lines.letters = 0; }
    }
}

assert_eq!(lines::run("größe /* a /* b */ c */\r\n  two\n")?.letters, 8);
Ok::<(), attrgram::Error>(())
}
