//! Does something again whenever a file is saved.
//!
//! There are few files, so it polls them. That also sees an editor that replaces a file, and works
//! on shared folders that send no notices.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use attrgram_inspect::Status;
use attrgram_workbench::Failure;

use crate::terminal::{note, report, wants_colour};

const INTERVAL: Duration = Duration::from_millis(50);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Goes on until it is interrupted, unless the first call is wrong. `files` is asked before each
/// run, since a spec may gain a helper.
pub fn repeat(
    files: impl Fn() -> Vec<PathBuf>,
    run: impl Fn() -> Result<Status, Failure>,
) -> Status {
    let mut is_first = true;
    loop {
        let files = files();
        // Taken first, so that a save during the run is not missed.
        let before = stamps(&files);
        if !is_first && wants_colour(&io::stdout()) && io::stderr().is_terminal() {
            let _ = io::stderr().write_all(CLEAR_SCREEN.as_bytes());
        }
        let status = run().unwrap_or_else(report);
        if is_first && status == Status::BadCall {
            return status;
        }
        is_first = false;
        note("Watching for changes; Ctrl-C stops");
        wait_for_change(&files, &before);
    }
}

/// The time and the length of each file that exists.
pub type Stamps = Vec<Option<(SystemTime, u64)>>;

/// A save may take several steps, so this waits until the files are also still.
pub fn wait_for_change(files: &[PathBuf], before: &Stamps) {
    let mut last = before.clone();
    loop {
        thread::sleep(INTERVAL);
        let now = stamps(files);
        if now != *before && now == last {
            return;
        }
        last = now;
    }
}

pub fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |path| {
        let metadata = fs::metadata(path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}
