//! A real pseudo-terminal, and the screen that a program has drawn on it.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

const PATIENCE: Duration = Duration::from_secs(60);

const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

const KEYS: &[(&str, &str)] = &[
    ("<Enter>", "\r"),
    ("<Esc>", "\x1b"),
    ("<Tab>", "\t"),
    ("<BackTab>", "\x1b[Z"),
    ("<Backspace>", "\x7f"),
    ("<Up>", "\x1b[A"),
    ("<Down>", "\x1b[B"),
    ("<Right>", "\x1b[C"),
    ("<Left>", "\x1b[D"),
    ("<Home>", "\x1b[H"),
    ("<End>", "\x1b[F"),
    ("<F1>", "\x1bOP"),
    ("<F2>", "\x1bOQ"),
    ("<F3>", "\x1bOR"),
    ("<F5>", "\x1b[15~"),
    ("<F6>", "\x1b[17~"),
    ("<C-c>", "\x03"),
    ("<C-q>", "\x11"),
    ("<C-z>", "\x1a"),
];

struct Output {
    parser: vt100::Parser,
    bytes: usize,
    latest: Instant,
    /// The screen when [`Terminal::time_frame`] began, until a frame changes it.
    before_keys: Option<String>,
    /// When that frame was complete.
    changed_at: Option<Instant>,
    ended: bool,
    hanging_up: bool,
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    ends: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    output: Arc<(Mutex<Output>, Condvar)>,
}

fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap_or(NonZeroU16::MIN)
}

impl Terminal {
    pub fn open(home: &Path, program: &str, arguments: &[&str], window: (u16, u16)) -> Self {
        let pair = portable_pty::native_pty_system().openpty(size(window)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home);
        command.env("GAMEBOARD_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        // For benchmarks in 24-bit colour.
        match std::env::var_os("GAMEBOARD_BENCH_COLORTERM") {
            Some(value) => command.env("COLORTERM", value),
            None => command.env_remove("COLORTERM"),
        }
        let child = pair.slave.spawn_command(command).unwrap();

        let parser = vt100::Parser::new(side(window.1), side(window.0), 0);
        let output = Output {
            parser,
            bytes: 0,
            latest: Instant::now(),
            before_keys: None,
            changed_at: None,
            ended: false,
            hanging_up: false,
        };
        let output = Arc::new((Mutex::new(output), Condvar::new()));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), output.clone());
        thread::spawn(move || {
            let (mut chunk, mut recent) = ([0; 1 << 16], Vec::new());
            loop {
                let read = reader.read(&mut chunk).unwrap_or(0);
                // The end of a frame can be split between two reads.
                recent.drain(..recent.len().saturating_sub(END_OF_FRAME.len() - 1));
                recent.extend_from_slice(&chunk[..read]);
                let mut output = shared.0.lock().unwrap();
                output.parser.process(&chunk[..read]);
                (output.bytes, output.latest) = (output.bytes + read, Instant::now());
                if let Some(before) = &output.before_keys
                    && recent.windows(END_OF_FRAME.len()).any(|bytes| bytes == END_OF_FRAME)
                    && *before != output.parser.screen().contents_formatted()
                {
                    (output.before_keys, output.changed_at) = (None, Some(output.latest));
                }
                output.ended = read == 0 || output.hanging_up;
                shared.1.notify_all();
                if output.ended {
                    return;
                }
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self { child, ends: Some((pair.master, writer)), output }
    }

    /// Types text, in which `<Enter>`, `<F2>` and `<C-q>` stand for keys.
    /// Wait for the effect of `<Esc>` before the next key, or the two read as Alt and that key.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        let bytes =
            KEYS.iter().fold(keys.to_owned(), |keys, (name, bytes)| keys.replace(name, bytes));
        self.ends.as_mut().unwrap().1.write_all(bytes.as_bytes()).unwrap();
        self
    }

    /// Clicks on the first place where `text` shows.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.wait_for(text).text();
        let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        let (x, y) = (line[..line.find(text).unwrap()].chars().count() + 1, row + 1);
        self.keys(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.output.0.lock().unwrap().parser.screen_mut().set_size(side(rows), side(columns));
        self.ends.as_ref().unwrap().0.resize(size((columns, rows))).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| rows(screen).contains(text))
    }

    /// Waits until the screen satisfies `wanted`, which `what` describes.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, wanted: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let met =
            self.wait(|output| output.ended || wanted(output.parser.screen())) && self.look(wanted);
        assert!(met, "never saw {what:?} on\n{}", self.text());
        self
    }

    fn wait(&self, done: impl Fn(&Output) -> bool) -> bool {
        let (output, changed) = &*self.output;
        !changed
            .wait_timeout_while(output.lock().unwrap(), PATIENCE, |output| !done(output))
            .unwrap()
            .1
            .timed_out()
    }

    pub fn look<T>(&self, at: impl FnOnce(&vt100::Screen) -> T) -> T {
        at(self.output.0.lock().unwrap().parser.screen())
    }

    pub fn text(&self) -> String {
        self.look(rows)
    }

    /// How much the program has written so far.
    pub fn bytes(&self) -> usize {
        self.output.0.lock().unwrap().bytes
    }

    /// For benchmarks: how long after `keys` a frame shows their effect, if they have one.
    pub fn time_frame(&mut self, keys: &str) -> Option<Duration> {
        const LULL: Duration = Duration::from_millis(12);
        {
            let mut output = self.output.0.lock().unwrap();
            output.before_keys = Some(output.parser.screen().contents_formatted());
            output.changed_at = None;
        }
        let sent = Instant::now();
        self.keys(keys);
        let (output, changed) = &*self.output;
        let silent = |output: &mut Output| output.latest < sent;
        let (mut output, _) =
            changed.wait_timeout_while(output.lock().unwrap(), PATIENCE / 20, silent).unwrap();
        while let Some(left) = LULL.checked_sub(output.latest.elapsed()) {
            output = changed.wait_timeout(output, left).unwrap().0;
        }
        // One key takes one frame, and those after it come from background work.
        let is_one_key = keys.len() == 1 || KEYS.iter().any(|(name, _)| *name == keys);
        output.before_keys = None;
        let first_change = output.changed_at?;
        if is_one_key { first_change } else { output.latest }.checked_duration_since(sent)
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Whether the terminal is as a shell needs it: main screen, cursor, no mouse, line editing.
    pub fn is_restored(&self) -> bool {
        #[cfg(unix)]
        let cooked =
            format!("{:?}", self.ends.as_ref().unwrap().0.get_termios().unwrap().local_flags)
                .contains("ICANON");
        #[cfg(not(unix))]
        let cooked = true;
        let mouse =
            self.look(|screen| screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None);
        cooked
            && !mouse
            && !self.look(|screen| {
                screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste()
            })
    }

    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        rustix::process::kill_process(
            rustix::process::Pid::from_raw(self.pid() as i32).unwrap(),
            signal,
        )
        .unwrap();
        self
    }

    /// Waits for the program to end, and returns its exit status.
    #[track_caller]
    pub fn exit_status(&mut self) -> u32 {
        assert!(self.wait(|output| output.ended), "still running with\n{}", self.text());
        self.child.wait().unwrap().exit_code()
    }

    /// Ends the program as `kill -9` does.
    pub fn kill(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            #[cfg(unix)]
            self.signal(rustix::process::Signal::KILL);
            #[cfg(not(unix))]
            self.child.kill().unwrap();
            self.child.wait().unwrap();
        }
    }

    /// Closes the terminal under the program, and returns its exit status.
    #[track_caller]
    pub fn hang_up(&mut self) -> u32 {
        // The reading thread holds the terminal open, and lets go only after one more frame.
        self.output.0.lock().unwrap().hanging_up = true;
        let (rows, columns) = self.look(vt100::Screen::size);
        self.resize(columns.get() + 1, rows.get());
        assert!(self.wait(|output| output.ended));
        self.ends = None;
        let (mut killer, (exited, has_exited)) =
            (self.child.clone_killer(), std::sync::mpsc::channel::<()>());
        let watchdog = thread::spawn(move || {
            has_exited.recv_timeout(PATIENCE).inspect_err(|_| drop(killer.kill()))
        });
        let status = self.child.wait().unwrap().exit_code();
        let _ = exited.send(());
        assert!(watchdog.join().unwrap().is_ok(), "the program outlived its terminal");
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.kill();
    }
}

fn rows(screen: &vt100::Screen) -> String {
    screen.rows(0, screen.size().1.get()).map(|row| row + "\n").collect()
}
