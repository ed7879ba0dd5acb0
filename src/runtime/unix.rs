//! Signals, job control and hang-ups.

use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::{Event, Waker};

const REPOLL_DELAY: Duration = Duration::from_millis(20);

/// Turns signals, and the terminal closing, into events.
pub fn watch(waker: &Waker) -> io::Result<()> {
    let mut signals =
        Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ])?;
    let on_signal = waker.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            on_signal.send(match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Continued,
                // crossterm reports this too, but only once its thread has started.
                SIGWINCH => Event::Wake,
                // Caught so that a file size limit fails the write instead of ending the game.
                SIGXFSZ => continue,
                _ => Event::Quit,
            });
        }
    });

    // SIGHUP does not always come, and crossterm spins on a closed terminal rather than report it.
    let on_hang_up = waker.clone();
    thread::spawn(move || {
        let terminal = io::stdout();
        let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
        if wait_for_hang_up(|| poll(&mut watched, None).map(|_| watched[0].revents())) {
            on_hang_up.send(Event::Quit);
        }
    });
    Ok(())
}

/// Polls until the terminal closes. False if this terminal cannot be polled.
fn wait_for_hang_up(mut poll: impl FnMut() -> Result<PollFlags, Errno>) -> bool {
    loop {
        match poll() {
            Ok(flags) if flags.intersects(PollFlags::HUP | PollFlags::ERR) => return true,
            Ok(flags) if flags.contains(PollFlags::NVAL) => return false,
            // macOS also returns for a key, and again until the input thread has read it.
            Ok(_) | Err(Errno::INTR) => thread::sleep(REPOLL_DELAY),
            Err(_) => return false,
        }
    }
}

/// Turns only the requests to terminate into events, so that `nohup` and job control work as usual.
pub fn watch_termination(waker: &Waker) -> io::Result<()> {
    let (mut signals, waker) = (Signals::new([SIGTERM, SIGINT, SIGXFSZ])?, waker.clone());
    thread::spawn(move || {
        for _ in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            waker.send(Event::Quit);
        }
    });
    Ok(())
}

/// Stops the whole job, as the terminal would, and returns when it is continued.
pub fn stop() {
    let _ = kill_current_process_group(Signal::STOP);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_signals_do_not_end_the_wait_for_a_hang_up() {
        for (last, is_hang_up) in [(PollFlags::HUP, true), (PollFlags::NVAL, false)] {
            let mut answers = [Ok(PollFlags::empty()), Err(Errno::INTR), Ok(last)].into_iter();
            assert_eq!(wait_for_hang_up(|| answers.next().unwrap()), is_hang_up);
            assert_eq!(answers.next(), None);
        }
    }
}
