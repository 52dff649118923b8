//! Runs a process that may never end, or never stop printing.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use attrgram_workbench::grade::{Ending, Run};

use super::family;

/// The most bytes that are read of each stream.
const MAX_OUTPUT: usize = 16 << 20;
/// How often the process is asked whether it has ended.
const POLL: Duration = Duration::from_millis(2);

/// Standard output or standard error, as an index, and all that was read of it.
type Stream = (usize, Vec<u8>);

/// Gives the command its input, and collects what it prints. Nothing that it started outlives it.
pub fn run(mut command: Command, input: &str, limit: Duration) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut streams = [None, None];
    let ending = family::start(&mut command).and_then(|mut child| {
        let ending = watch(&mut child, input, limit, &mut streams);
        family::kill(&mut child);
        child.wait()?;
        ending
    });
    let ending = ending.unwrap_or_else(|error| Ending::Failed(error.to_string()));
    let text = |bytes: Option<Vec<u8>>| String::from_utf8_lossy(&bytes.unwrap_or_default()).into();
    let [out, err] = streams.map(text);
    Run { ending, out, err }
}

/// Waits until the child has ended and closed its streams, or has passed a limit.
fn watch(
    child: &mut Child,
    input: &str,
    limit: Duration,
    streams: &mut [Option<Vec<u8>>; 2],
) -> io::Result<Ending> {
    let started = Instant::now();
    // Each pipe has a thread, since any of them can block. None is waited for.
    let (stdin, input) = (child.stdin.take(), input.to_owned());
    thread::Builder::new().spawn(move || stdin.map(|mut pipe| pipe.write_all(input.as_bytes())))?;
    let (sender, receiver) = mpsc::channel();
    read(0, child.stdout.take(), sender.clone())?;
    read(1, child.stderr.take(), sender)?;

    let mut status = None;
    loop {
        for (index, bytes) in receiver.try_iter() {
            if bytes.len() > MAX_OUTPUT {
                return Ok(Ending::Flooded(MAX_OUTPUT));
            }
            streams[index] = Some(bytes);
        }
        match status {
            None => {
                status = child.try_wait()?;
                if status.is_some() {
                    // What it left running would hold the pipes open.
                    family::kill(child);
                }
            }
            Some(status) if streams.iter().all(Option::is_some) => {
                let killed = || Ending::Killed(status.to_string());
                return Ok(status.code().map_or_else(killed, Ending::Exited));
            }
            Some(_) => {}
        }
        if started.elapsed() > limit {
            return Ok(Ending::TimedOut(limit));
        }
        thread::sleep(POLL);
    }
}

/// Sends what is in a pipe, once it is closed or has given too much.
fn read(
    index: usize,
    pipe: Option<impl Read + Send + 'static>,
    sender: Sender<Stream>,
) -> io::Result<()> {
    let reader = move || {
        let mut bytes = Vec::new();
        // What came before a failure is all that there is to judge.
        let _ = pipe.map(|pipe| pipe.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes));
        sender.send((index, bytes))
    };
    thread::Builder::new().spawn(reader).map(drop)
}
