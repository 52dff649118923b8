//! A spec whose files are edited at random, here and by the fuzzers.

pub const SAMPLES: [&str; 5] = [
    "def a = 1 + (b + 9);\ndef b = let x = 2 in (x + c + (x));\nuse a, b, c;\n",
    "in m as n {\n  def c = 3;\n  in k { def d = c + a; use d; }\n}\nuse w;\n",
    "table t [a b : 1 7] [ : 2] [c : ];\ndef e = let a = 4 in (let b = a in (a + b + e));\n",
    "def f = g;\ndef g = f + 5;\nin p { table u [f : 7]; def h = 1 + 2 + 3 + 4 + h + w; }",
    "",
];

/// It reads all that a rule can see of a tree, and in all the ways.
#[attrgram::grammar(files)]
pub mod definitions {
    use std::collections::BTreeSet;

    rules! {
        token id = "[a-z]+";
        token num = "[0-9]+" { value: u8 = text.parse()? };
        left "+";

        Program -> File*
        File -> Item*
        Item -> Def
              | "use" Use ++ "," ";"
              | "in" id ("as" id1)? "{" Item1* "}"
              | "table" id ("[" Use* ":" num* "]")* ";"
        Def -> "def" id "=" E ";"
        E -> E1 "+" E2 | "(" E1 ")" | num | Use | "let" id "=" E1 "in" "(" E2 ")"
        Use -> id
    }

    rules! {
        syn name: &'src str on Def;
        syn defs: Vec<node::Def> on Program, File, Item, Def = vec![], merge |mut all, more| { all.extend(more); all };
        syn find(name: &'src str): Option<node::Def> on Program;
        context local(name: &'src str): Option<u32> on Use, E;
        context path: String on Def = String::new();
        syn def: Option<node::Def> on Use;
        syn summary: String on Program, Item = String::new();
        /// Only the test reads it.
        syn place: String on Use;
        chain count: usize on Program, Def = 0;
        circular syn reaches: BTreeSet<node::Def> on Def, E, Use = BTreeSet::new();
        syn size: u32 on E;
        lazy syn weight: u32 on Def;
        collect users: Vec<String> on Def;
        collect numbers: Vec<u8> on Program;

        Program -> File* {
            let defs: Vec<node::Def> = Program.defs;
            Program.find(name) = defs.iter().copied().find(|def| def->name == name);
            Program.summary = format!("{:?} {} {:?}", File.file, Program.file, Program.numbers);
            File.local(name) = None;
        }
        Item -> "in" id ("as" id1)? "{" Item1* "}" {
                    Item1.path = format!("{}/{}", Item.path, id1.text.unwrap_or(id.text));
                    Item.summary = format!("{:?}", Item1.text);
                    for Item1 { if Item1.text.len() > 40 { warning!(Item1, "long, in {}", id.text; label(id, "this")) } }
                }
              | "table" id ("[" Use* ":" num* "]")* ";" {
                    Item.summary = format!("{:?} {:?} {:?}", Use.def.iter().flatten().map(|def| def.map(|def| def->path)).collect::<Vec<_>>(), num.text, num.line);
                    for num { if num.text == "7" { error!(num, "7 in {}", id.text; fix(id, "x", "rename")) } }
                }
        Def -> "def" id "=" E ";" {
            Def.name = id.text;
            Def.defs = vec![Def];
            Def.count = Def.count + 1;
            Def.reaches = E.reaches;
            Def.weight = { ensure!(E.size < 9, E, "heavy"); E.size };
            let first: Option<node::Def> = root->find(id.text);
            ensure!(first == Some(Def), id, "twice, in `{}`", Def.path; label(first, "first"));
            if Def.reaches.contains(&Def) { warning!(Def.span, "recursive, with {:?}", Def.reaches.iter().map(|def| def->name).collect::<Vec<_>>()) }
            if Def.users.is_empty() { warning!(id, "unused") }
        }
        E -> E1 "+" E2 { E.reaches = &E1.reaches | &E2.reaches; E.size = E1.size + E2.size; }
           | "(" E1 ")" { E.reaches = E1.reaches; E.size = E1.size; }
           | num { E.reaches = BTreeSet::new(); E.size = num.value.into(); root->numbers += num.value; }
           | Use { E.reaches = Use.reaches; E.size = Use.local(Use.text).unwrap_or(0); }
           | "let" id "=" E1 "in" "(" E2 ")" {
                E2.local(name) = if name == id.text { Some(E1.size) } else { E.local(name) };
                E.reaches = E2.reaches;
                E.size = E2.size;
           }
        Use -> id {
            Use.def = root->find(id.text);
            Use.place = format!("{}:{}:{} {:?}", id.file, id.line, id.column, Use.def.map(|def| (def->line, def->text, def->file)));
            Use.reaches = Use.def.map_or_else(BTreeSet::new, |def| &def->reaches | &BTreeSet::from([def]));
            match Use.def {
                Some(def) => def->users += format!("{} {}", id.file, def->name),
                None => ensure!(Use.local(id.text).is_some(), id, "no `{}`", id.text),
            }
            if id.text == "w" { warning!(id, "{:?}", root->find("a").map(|def| def->weight)) }
        }
    }
}
