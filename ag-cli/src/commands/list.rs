//! `agc list`.

use std::io::{self, Write};

use attrgram_inspect::Status;
use attrgram_specs::{STANDARD, Spec};

pub fn run() -> Status {
    Status::Fine.after_writing(write_list(&mut io::stdout().lock()), &mut io::stderr())
}

fn write_list(out: &mut dyn Write) -> io::Result<()> {
    let width = STANDARD.iter().map(|spec| spec.name.len()).max().unwrap_or(0);
    for Spec { name, summary, sample, .. } in STANDARD {
        writeln!(out, "{name:width$}  {summary}")?;
        // Quoted for a shell, so that the line can be pasted.
        writeln!(out, "{:width$}    agc eval {name} -e '{}'", "", sample.replace('\'', r"'\''"))?;
    }
    out.flush()
}
