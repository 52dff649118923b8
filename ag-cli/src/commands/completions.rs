//! `agc completions`: a script that teaches a shell the commands and options.

use attrgram_inspect::Status;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::terminal::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments) -> Status {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::Arguments::command(), "agc", &mut script);
    print(&script)
}
