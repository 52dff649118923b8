//! `agc list`.

use std::io::{self, Write};

use attrgram_inspect::Status;
use attrgram_specs::{STANDARD, TEXTBOOK};

pub fn run() -> Status {
    Status::Fine.after_writing(write_list(&mut io::stdout().lock()), &mut io::stderr())
}

fn write_list(out: &mut dyn Write) -> io::Result<()> {
    let specs = STANDARD.iter().map(|spec| [spec.name, spec.summary, spec.sample]);
    write_entries(&Vec::from_iter(specs), out)?;
    writeln!(out, "\nIn the textbook's own notation; `agc check NAME` shows the rules:\n")?;
    let classics = TEXTBOOK.iter().map(|classic| [classic.name, classic.summary, classic.sample]);
    write_entries(&Vec::from_iter(classics), out)?;
    out.flush()
}

fn write_entries(entries: &[[&str; 3]], out: &mut dyn Write) -> io::Result<()> {
    let width = entries.iter().map(|[name, ..]| name.len()).max().unwrap_or(0);
    for [name, summary, sample] in entries {
        writeln!(out, "{name:width$}  {summary}")?;
        // Quoted for a shell, so that the line can be pasted.
        writeln!(out, "{:width$}    agc eval {name} -e '{}'", "", sample.replace('\'', r"'\''"))?;
    }
    Ok(())
}
