//! Carries out the grader's steps, each as a call of `agc` itself under a time limit.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use attrgram_workbench::grade::{self, Cases, Marks, Step};
use attrgram_workbench::{Failure, Status};

use crate::files::Files;
use crate::input::Input;

pub mod family;
mod process;
pub mod submissions;

/// How long a submission may take.
#[derive(clap::Args)]
pub struct Limits {
    /// Stop a case after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Stop checking or building a spec after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    build_timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

/// Reads a cases file. Its faults are those of the call, and not of any submission.
pub fn cases(path: &Path, host: &Files) -> Result<Cases, Failure> {
    if path.is_dir() {
        return Err(Failure::bad_call(format!(
            "{path:?} is a folder, and not a file of cases\n\
             the cases come first, as in `agc grade cases.toml submissions/`"
        )));
    }
    let text = Input::file(path.into()).named_text();
    let text = text.map_err(|failure| Failure { status: Status::BadCall, ..failure })?;
    grade::read(&text, host)
        .ok_or_else(|| Failure::bad_call("the cases file has errors, so no case was run".into()))
}

/// Runs the cases on one SPEC argument.
pub fn grade(spec: &OsStr, cases: &Cases, limits: &Limits, host: &Files) -> Marks {
    let name = spec.to_string_lossy();
    let Ok(agc) = env::current_exe() else {
        return Marks::ungraded(&name, "agc cannot find its own program");
    };
    grade::submission(&name, cases, &mut |step| {
        let mut command = Command::new(&agc);
        let (input, limit) = match step {
            Step::Check => {
                command.args(["check", "--format=json"]);
                ("", limits.build_timeout)
            }
            Step::Build => {
                command.arg("build");
                ("", limits.build_timeout)
            }
            Step::Eval(case) => {
                command.args(["eval", "--format=json"]);
                command.args(case.set.iter().map(|(name, value)| format!("--set={name}={value}")));
                (case.input.as_str(), limits.timeout)
            }
        };
        for base in &host.bases {
            command.arg("--base").arg(base);
        }
        command.args(host.release.then_some("--release"));
        // A file's name may start with a hyphen.
        command.arg("--").arg(spec);
        process::run(command, input, limit)
    })
}
