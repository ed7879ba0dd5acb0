//! The thread that turns the terminal's events into the loop's.

use std::{io, thread};

use crossterm::event::{self, KeyEventKind};

use super::{Event, Input, Mouse, Waker, paste};

/// Reads the terminal on a thread of its own.
pub fn watch(waker: Waker) {
    thread::spawn(move || {
        while let Ok(events) = read() {
            if !events.into_iter().all(|event| waker.send(event)) {
                return;
            }
        }
        waker.send(Event::Quit);
    });
}

/// Blocks for the next event. On Windows it takes the rest of a burst too, which may be a paste.
fn read() -> io::Result<Vec<Event>> {
    let mut events = Vec::from_iter(translate(event::read()?));
    if !cfg!(windows) {
        return Ok(events);
    }
    while matches!(events.last(), Some(Event::Input(Input::Key(_)))) && event::poll(paste::MAX_GAP)?
    {
        events.extend(translate(event::read()?));
    }
    Ok(paste::join_keys(events))
}

fn translate(event: event::Event) -> Option<Event> {
    Some(match event {
        event::Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        event::Event::Key(key) => Event::Input(Input::Key(key.into())),
        event::Event::Mouse(mouse) => Event::Input(Input::Mouse(Mouse::from_event(mouse)?)),
        event::Event::Paste(text) => Event::Input(Input::Paste(text)),
        event::Event::Resize(..) => Event::Wake,
        event::Event::FocusLost => Event::FocusLost,
        event::Event::FocusGained => return None,
    })
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

    use super::*;

    #[test]
    fn a_key_counts_when_pressed_and_not_when_released() {
        let key = |kind| KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind);
        assert!(translate(event::Event::Key(key(KeyEventKind::Press))).is_some());
        assert!(translate(event::Event::Key(key(KeyEventKind::Release))).is_none());
    }
}
