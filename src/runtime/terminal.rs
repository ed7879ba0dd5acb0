//! Owns the terminal's modes, and gives them back however the program ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture,
};
use crossterm::terminal::{
    self as modes, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::{Backend, ClearType, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

static MODES_ARE_SET: AtomicBool = AtomicBool::new(false);

/// The full-screen terminal. Drawing never fails: a dead terminal is noticed as a hang-up.
pub struct Terminal(ratatui::Terminal<CrosstermBackend<InfallibleStdout>>);

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        restore_on_panic();
        let output = InfallibleStdout(BufWriter::with_capacity(1 << 16, io::stdout()));
        let terminal = Self(ratatui::Terminal::new(CrosstermBackend::new(output))?);
        set_modes()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Position>) {
        // A terminal that knows these marks shows the frame all at once, and others ignore them.
        let _ = queue!(self.0.backend_mut(), BeginSynchronizedUpdate);
        let _ = self.0.draw(|frame| {
            if let Some(cursor) = paint(frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
        });
        let _ = execute!(self.0.backend_mut(), EndSynchronizedUpdate);
    }

    /// Asks the terminal to put `text` on the clipboard. Not all do, and none answers.
    pub fn copy(&mut self, text: &str) {
        let backend = self.0.backend_mut();
        let _ = write!(backend, "\x1b]52;c;{}\x07", base64(text.as_bytes()));
        let _ = Write::flush(backend);
    }

    /// Hands the terminal to the shell and stops until `fg`.
    pub fn suspend(&mut self) {
        #[cfg(unix)]
        {
            restore();
            super::unix::stop();
        }
        self.resume();
    }

    /// Sets the modes again and makes the next frame a whole one.
    pub fn resume(&mut self) {
        restore();
        let _ = set_modes();
        // `Terminal::clear` asks where the cursor is, and the input thread would eat the answer.
        let _ = self.0.backend_mut().clear_region(ClearType::All);
        self.0.swap_buffers();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

pub fn window_size() -> Size {
    modes::size().map(Size::from).unwrap_or_default()
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let groups = bytes.chunks(3).flat_map(|group| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*group.get(at).unwrap_or(&0)));
        (0..4)
            .map(move |at| if at > group.len() { b'=' } else { DIGITS[bits >> (18 - 6 * at) & 63] })
    });
    groups.map(char::from).collect()
}

fn set_modes() -> io::Result<()> {
    modes::enable_raw_mode()?;
    MODES_ARE_SET.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, EnableFocusChange)?;
    // Old Windows consoles lack this, and everything else works without it.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

fn restore() {
    if MODES_ARE_SET.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableFocusChange, DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = modes::disable_raw_mode();
    }
}

fn restore_on_panic() {
    let report = std::panic::take_hook();
    let main = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        // The loop would otherwise go on drawing over the report.
        if std::thread::current().id() != main {
            std::process::exit(101);
        }
    }));
}

/// Ignores write errors. On drop, ratatui would print them to the closed terminal and panic.
struct InfallibleStdout(BufWriter<Stdout>);

impl Write for InfallibleStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.0.write(bytes).unwrap_or(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or(Ok(()))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const WHERE: &str = "GAMEBOARD_PANIC_ON";

    #[test]
    fn base64_pads_a_short_last_group() {
        assert_eq!(
            ["ssh", "ssh ", "ssh ?"].map(|text| base64(text.as_bytes())),
            ["c3No", "c3NoIA==", "c3NoID8="]
        );
    }

    /// Runs again in a process of its own, which takes a real terminal and panics.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_and_shows_its_report() {
        if let Ok(thread) = std::env::var(WHERE) {
            let _terminal = Terminal::enter().unwrap();
            if thread == "another" {
                let _ = std::thread::spawn(|| panic!("on purpose")).join();
                return;
            }
            panic!("on purpose");
        }
        for thread in ["this", "another"] {
            let pair = native_pty_system().openpty(PtySize::default()).unwrap();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["a_panic_on_any_thread", "--nocapture"]);
            command.env(WHERE, thread);
            command.env("RUST_BACKTRACE", "0");
            let mut child = pair.slave.spawn_command(command).unwrap();
            drop(pair.slave);
            let mut output = Vec::new();
            let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
            assert_eq!(child.wait().unwrap().exit_code(), 101);

            let mut parser = vt100::Parser::default();
            parser.process(&output);
            let screen = parser.screen();
            assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
            assert!(!screen.alternate_screen() && !screen.bracketed_paste());
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            let modes = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
            assert!(modes.contains("ICANON"), "{modes}");
        }
    }
}
