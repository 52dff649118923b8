#[attrgram::grammar]
mod spec {
    rules! {
        token id = r"[a-z]+";

        syn first: char on S;
        syn length: usize on S;

        S -> id {
                S.first = ensure!(id.text.chars().next(), id, else '?');
                S.length = ensure!(id.text.parse::<usize>(), id, else "none");
             }
           | "-" id { (S.first, S.length) = ('-', id.text.len(), true); }
    }
}

fn main() {}
