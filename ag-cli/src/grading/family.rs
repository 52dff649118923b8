//! Starts a child `agc` so that it can be ended with all that it starts: cargo, rustc or a spec.

pub use platform::{follow_grader, kill, start};

/// The child leads a process group. Ctrl-C does not reach such a group, so the child watches the
/// grader, and ends the group when the grader is gone.
#[cfg(unix)]
mod platform {
    use std::os::unix::process::{CommandExt, parent_id};
    use std::process::{self, Child, Command};
    use std::time::Duration;
    use std::{env, io, thread};

    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::Pid;

    /// The variable that has the grader's process id.
    const GRADER: &str = "AGC_GRADER";

    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.env(GRADER, process::id().to_string()).process_group(0).spawn()
    }

    pub fn kill(child: &mut Child) {
        kill_group(child.id());
    }

    /// If a grader started this process, sees to it that it does not outlive the grader.
    pub fn follow_grader() {
        let Some(grader) = env::var(GRADER).ok().and_then(|id| id.parse::<u32>().ok()) else {
            return;
        };
        // Without the thread there is still the grader's time limit.
        let _ = thread::Builder::new().spawn(move || {
            while parent_id() == grader {
                thread::sleep(Duration::from_millis(100));
            }
            kill_group(process::id());
        });
    }

    fn kill_group(leader: u32) {
        // It fails if they have all ended.
        let _ = killpg(Pid::from_raw(leader.cast_signed()), Signal::SIGKILL);
    }
}

/// Windows knows each process's children, and gives Ctrl-C to all that share a console.
#[cfg(not(unix))]
mod platform {
    use std::io;
    use std::process::{Child, Command};

    pub fn start(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(child: &mut Child) {
        if let Ok(None) = child.try_wait() {
            // Each fails if the child has ended since.
            let id = child.id().to_string();
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
            let _ = child.kill();
        }
    }

    pub fn follow_grader() {}
}
