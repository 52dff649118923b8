#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod labels {
    rules! {
        token id = r"[a-z]+";

        context find(name: &'src str): Option<node::Line> on Line;
        syn label: Option<&'src str> on Line = None;
        collect jumps: Vec<node::Line> on Line;

        Program -> Line* {
            Line.find(name) = root->lines.iter().copied().find(|line| line->label == Some(name));
            Program.lines = Line;
        }
        Line -> id ":" {
                Line.label = Some(id.text);
                if Line.jumps.is_empty() { warning!(id, "nothing jumps here") }
              }
              | "goto" id {
                match Line.find(id.text) {
                    Some(target) => target->jumps += Line,
                    None => error!(id, "no such label"),
                }
              }

        syn lines: Vec<node::Line> on Program;
    }
}

let output = labels::run("goto end  start:  end:")?;
assert_eq!(output.warnings().len(), 1);
assert_eq!(output.warnings()[0].column, 11);
Ok::<(), attrgram::Error>(())
}
