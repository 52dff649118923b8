#[attrgram::grammar]
mod spec {
    rules! {
        token id = r"[a-z]+";

        S -> id { error!(id, "bad", note("why")); }
           | "a" id { error!(id, "bad"; label(id.text, "here")); }
           | "b" id { error!(id, "bad"; code(id.text.len())); }
           | "c" id { error!(id, "bad"; fix(id, id.text.find('x'), "cut it")); }
           | "d" id { error!(id, "bad"; help("try {}")); }
    }
}

fn main() {}
