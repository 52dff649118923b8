//! Opens pages in a headless browser, one after another in a frame, and gathers their verdicts.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

/// Only a browser that hangs is silent for so long.
const PATIENCE: Duration = Duration::from_secs(300);

/// They print the console, and keep Firefox from calling home.
const FIREFOX_PREFERENCES: &str = r#"
user_pref("devtools.console.stdout.content", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.preonboarding.enabled", false);
"#;

/// A page, with the scenario to run in it.
pub struct Visit {
    pub scenario: &'static str,
    pub size: (u32, u32),
    pub page: String,
}

#[derive(Clone, Copy)]
pub enum Browser {
    Chromium,
    Firefox,
}

impl Browser {
    /// The variable that can name its program.
    pub fn name(self) -> &'static str {
        match self {
            Browser::Chromium => "CHROMIUM",
            Browser::Firefox => "FIREFOX",
        }
    }

    /// The verdict of each scenario. `None` if the browser is neither installed nor required.
    pub fn run(self, visits: &[Visit]) -> Option<HashMap<String, String>> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("page-{}", self.name()));
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("profile")).unwrap();
        write_pages(&folder, visits);

        let (output, input) = io::pipe().unwrap();
        let mut command = self.command(&folder.join("profile"));
        command.arg(folder.join("index.html")).stdin(Stdio::null());
        command.stdout(input.try_clone().unwrap()).stderr(input);
        let is_required = env::var_os(format!("ATTRGRAM_REQUIRE_{}", self.name())).is_some();
        let mut child = match command.spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound && !is_required => return None,
            child => child.unwrap_or_else(|error| panic!("{command:?} should start: {error}")),
        };
        // It holds the pipe open.
        drop(command);

        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut verdicts = HashMap::new();
        let mut log = String::new();
        while verdicts.len() < visits.len()
            && let Ok(line) = lines.recv_timeout(PATIENCE)
        {
            // Each browser puts words of its own around what the page logs.
            match line.split("@@").collect::<Vec<_>>()[..] {
                [_, scenario, verdict, _] => drop(verdicts.insert(scenario.into(), verdict.into())),
                _ => log += &format!("{line}\n"),
            }
        }
        let _ = child.kill();
        child.wait().unwrap();
        assert_eq!(verdicts.len(), visits.len(), "{verdicts:?}\n{log}");
        Some(verdicts)
    }

    fn command(self, profile: &Path) -> Command {
        let program = |default: &str| env::var_os(self.name()).unwrap_or(default.into());
        match self {
            Browser::Chromium => {
                let mut command = Command::new(program("chromium"));
                command.args(["--headless", "--disable-gpu", "--no-first-run", "--disable-sync"]);
                command.args(["--disable-background-networking", "--disable-component-update"]);
                command.args(["--disable-quic", "--enable-logging=stderr"]);
                command.arg("--window-size=1366,1000");
                command.arg(format!("--user-data-dir={}", profile.display()));
                // Chromium's sandbox does not start as root.
                #[cfg(unix)]
                if std::os::unix::fs::MetadataExt::uid(&profile.metadata().unwrap()) == 0 {
                    command.arg("--no-sandbox");
                }
                command
            }
            Browser::Firefox => {
                fs::write(profile.join("user.js"), FIREFOX_PREFERENCES).unwrap();
                let mut command = Command::new(program("firefox-esr"));
                command.args(["--headless", "--no-remote", "--offline", "--profile"]).arg(profile);
                command
            }
        }
    }
}

/// A file for each page, with the driver at its end, and an `index.html` that goes through them.
fn write_pages(folder: &Path, visits: &[Visit]) {
    let driver = joined(&[
        include_str!("driver.js"),
        include_str!("basics.js"),
        include_str!("following.js"),
        include_str!("finding.js"),
        include_str!("framed.js"),
    ]);
    let mut plan = Vec::new();
    for Visit { scenario, size: (width, height), page } in visits {
        let page = format!("{page}<script>{{{driver}\nrun({scenario});}}</script>");
        fs::write(folder.join(format!("{scenario}.html")), page).unwrap();
        plan.push(format!("['{scenario}', {width}, {height}]"));
    }
    let host = joined(&[include_str!("host.js")]);
    let index =
        format!("<!DOCTYPE html><body><script>{host}\nvisit([{}]);</script>", plan.join(","));
    fs::write(folder.join("index.html"), index).unwrap();
}

/// Modules as one script, since a page from a file cannot import any.
fn joined(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.lines());
    let own = lines.filter(|line| !line.starts_with("import "));
    Vec::from_iter(own.map(|line| line.strip_prefix("export ").unwrap_or(line))).join("\n")
}
