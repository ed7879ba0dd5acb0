//! Signals, job control and hang-ups.

use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::{Event, Waker};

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
        while poll(&mut watched, None) == Err(Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            on_hang_up.send(Event::Quit);
        }
    });
    Ok(())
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
