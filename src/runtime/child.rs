//! A program that is spoken to in lines. It can neither block us nor fill our memory, and it ends,
//! with whatever it started, when it is dropped or we are interrupted.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

const MAX_LINE_BYTES: usize = 1 << 16;
/// How many writes, and how many lines of output, may wait.
const QUEUE_LENGTH: usize = 64;
const KEPT_ERROR_LINES: usize = 5;
const KEPT_ERROR_LINE_BYTES: usize = 200;
/// How long a program has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(100);
/// How long the end of standard error may take to arrive.
const ERRORS_WAIT: Duration = Duration::from_secs(1);

/// Why no more can be said to a program. Each reads on from "it".
#[derive(Debug, thiserror::Error)]
pub enum PipeError {
    #[error("ended ({0})")]
    Ended(ExitStatus),
    #[error("closed its output")]
    Closed,
    #[error("printed a line of more than {MAX_LINE_BYTES} bytes")]
    LineTooLong,
    #[error("does not read its input")]
    NotReading,
}

pub struct ChildProcess {
    /// `None` once it is killed.
    child: Option<Child>,
    input: Option<SyncSender<String>>,
    output: Receiver<Result<String, PipeError>>,
    /// Gets one message, when standard error closes.
    errors: Receiver<VecDeque<String>>,
}

impl ChildProcess {
    pub fn spawn(executable: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(executable);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = group::spawn(&mut command)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let (input, to_write) = mpsc::sync_channel::<String>(QUEUE_LENGTH);
        let (lines, output) = mpsc::sync_channel(QUEUE_LENGTH);
        let (last_errors, errors) = mpsc::channel();
        // From here on, a failure drops the process and so kills it.
        let process = Self { child: Some(child), input: Some(input), output, errors };
        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || forward_lines(stdout, &lines))?;
        thread::Builder::new().spawn(move || last_errors.send(last_lines(stderr)))?;
        Ok(process)
    }

    /// Never waits. That the program has gone shows when its output is read.
    pub fn send(&mut self, text: String) -> Result<(), PipeError> {
        match self.input.as_ref().map(|input| input.try_send(text)) {
            Some(Err(TrySendError::Full(_))) => Err(PipeError::NotReading),
            _ => Ok(()),
        }
    }

    /// The next line, or `None` if it does not come in time.
    pub fn read_line(&mut self, timeout: Duration) -> Result<Option<String>, PipeError> {
        match self.output.recv_timeout(timeout) {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let status = self.kill().filter(|&status| !group::was_killed(status));
                Err(status.map_or(PipeError::Closed, PipeError::Ended))
            }
        }
    }

    /// The lines that have come already.
    pub fn waiting_lines(&mut self) -> Result<Vec<String>, PipeError> {
        self.output.try_iter().take(QUEUE_LENGTH).collect()
    }

    /// Kills the program, and returns the last lines of its standard error.
    pub fn last_errors(&mut self) -> Vec<String> {
        self.kill();
        self.errors.recv_timeout(ERRORS_WAIT).unwrap_or_default().into()
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        group::kill(&child);
        let _ = child.kill();
        child.wait().ok()
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.input = None;
        if self.child.is_some() {
            let _ = self.errors.recv_timeout(GRACE);
            self.kill();
        }
    }
}

/// The next line with its ending, or as much of it as `limit` bytes hold.
fn read_part(reader: &mut impl BufRead, limit: usize) -> Option<Vec<u8>> {
    let mut part = Vec::new();
    let length = reader.take(limit as u64).read_until(b'\n', &mut part).ok()?;
    (length > 0).then_some(part)
}

fn forward_lines(pipe: impl Read, lines: &SyncSender<Result<String, PipeError>>) {
    let mut reader = BufReader::new(pipe);
    while let Some(line) = read_part(&mut reader, MAX_LINE_BYTES + 1) {
        let line = match line.len() > MAX_LINE_BYTES {
            true => Err(PipeError::LineTooLong),
            false => {
                Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into())
            }
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}

fn last_lines(pipe: impl Read) -> VecDeque<String> {
    let (mut reader, mut kept) = (BufReader::new(pipe), VecDeque::new());
    while let Some(part) = read_part(&mut reader, KEPT_ERROR_LINE_BYTES) {
        if kept.len() == KEPT_ERROR_LINES {
            kept.pop_front();
        }
        kept.push_back(String::from_utf8_lossy(&part).trim_end().to_owned());
    }
    kept
}

/// Each program leads a process group, so that its children can be killed with it. The terminal's
/// signals do not reach those groups, so we catch them and kill the groups first.
#[cfg(unix)]
mod group {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};
    use std::sync::{Mutex, MutexGuard, PoisonError};
    use std::{io, thread};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// The leaders that have not been waited for; `None` until signals are watched.
    static GROUPS: Mutex<Option<Vec<Pid>>> = Mutex::new(None);

    fn groups() -> MutexGuard<'static, Option<Vec<Pid>>> {
        GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let mut groups = groups();
        if groups.is_none() {
            watch_signals()?;
        }
        let groups = groups.get_or_insert_default();
        let child = command.process_group(0).spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(child)
    }

    /// Call it before waiting for `child`, while its number cannot belong to another process.
    pub fn kill(child: &Child) {
        let (mut groups, leader) = (groups(), Pid::from_child(child));
        let _ = kill_process_group(leader, Signal::KILL);
        groups.get_or_insert_default().retain(|&other| other != leader);
    }

    pub fn was_killed(status: ExitStatus) -> bool {
        status.signal() == Some(SIGKILL)
    }

    fn watch_signals() -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGHUP])?;
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                // The lock is kept to the end, so that no other program starts.
                let groups = groups();
                for &leader in groups.iter().flatten() {
                    let _ = kill_process_group(leader, Signal::KILL);
                }
                let _ = emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }
}

/// Elsewhere a program shares our console and its Ctrl-C, and its children are not tracked.
#[cfg(not(unix))]
mod group {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(_: &Child) {}

    pub fn was_killed(_: ExitStatus) -> bool {
        false
    }
}
