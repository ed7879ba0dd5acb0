//! One guest's terminal, shared between the event loop and the server's thread.
//!
//! The loop never waits for the network. It draws only once the last frame has been taken, so a
//! slow guest skips frames, and at most two are unsent.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{self, Poll};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::frame::{self, FrameEncoder};
use crate::runtime::{Input, Waker};
use crate::text::clean;
use crate::ui::Overrides;

/// A larger window is drawn in its top left corner.
const MAX_WINDOW: Size = Size::new(400, 120);
/// For a terminal that does not know its size.
const USUAL_WINDOW: Size = Size::new(80, 24);
/// Inputs beyond this many that the loop has yet to take are dropped.
const MAX_WAITING_INPUTS: usize = 1024;
const BELL: char = '\x07';

#[derive(Default)]
struct State {
    inputs: Vec<Input>,
    window: Size,
    is_resized: bool,
    output: String,
    /// Whether the loop has a frame to draw once `output` is taken.
    is_behind: bool,
    /// Whether `output` holds the last words.
    is_closed: bool,
    is_gone: bool,
    sender: Option<task::Waker>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The event loop's end. Dropping it gives the guest's terminal back and ends the connection.
pub struct Link {
    state: Arc<Mutex<State>>,
    encoder: FrameEncoder,
    /// What the guest's environment asks for.
    pub overrides: Overrides,
    /// Printed in the guest's terminal at the end.
    pub farewell: String,
}

/// The server's end.
pub struct Remote {
    state: Arc<Mutex<State>>,
    waker: Waker,
}

impl Link {
    pub fn new(window: Size, overrides: Overrides, waker: Waker) -> (Self, Remote) {
        let remote = Remote { state: Arc::default(), waker };
        remote.resize(window);
        let (state, encoder) = (Arc::clone(&remote.state), FrameEncoder::default());
        (Self { state, encoder, overrides, farewell: String::new() }, remote)
    }

    pub fn take_inputs(&self) -> Vec<Input> {
        std::mem::take(&mut lock(&self.state).inputs)
    }

    pub fn has_inputs(&self) -> bool {
        !lock(&self.state).inputs.is_empty()
    }

    pub fn window(&self) -> Size {
        lock(&self.state).window
    }

    /// Whether the window has been resized since this was last asked.
    pub fn take_resize(&mut self) -> bool {
        let is_resized = std::mem::take(&mut lock(&self.state).is_resized);
        if is_resized {
            self.encoder.invalidate();
        }
        is_resized
    }

    pub fn is_gone(&self) -> bool {
        lock(&self.state).is_gone
    }

    /// Whether a frame can be sent. If not, the loop is woken once it can.
    pub fn is_ready(&self) -> bool {
        let mut state = lock(&self.state);
        state.is_behind = !state.output.is_empty();
        !state.is_behind
    }

    /// Sends what differs from the last frame. `paint` says where the text cursor is.
    pub fn draw(
        &mut self,
        window: Size,
        rings: bool,
        paint: impl FnOnce(&mut Buffer) -> Option<Position>,
    ) {
        let mut frame = self.encoder.blank(Rect::from((Position::ORIGIN, window)));
        let cursor = paint(&mut frame);
        let mut output = self.encoder.encode(frame, cursor);
        output.extend(rings.then_some(BELL));
        if !output.is_empty() {
            self.send(&output, false);
        }
    }

    fn send(&self, output: &str, is_last: bool) {
        let mut state = lock(&self.state);
        state.output.push_str(output);
        state.is_closed = is_last;
        if let Some(sender) = state.sender.take() {
            drop(state);
            sender.wake();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send(&format!("{}{}\r\n", frame::LEAVE, clean(&self.farewell)), true);
    }
}

impl Remote {
    /// Queues an input. Of a run of mouse movements only the last is kept.
    pub fn push(&self, input: Input) {
        let inputs = &mut lock(&self.state).inputs;
        inputs.pop_if(|last| last.is_hover() && input.is_hover());
        if inputs.len() < MAX_WAITING_INPUTS {
            inputs.push(input);
        }
    }

    pub fn resize(&self, window: Size) {
        let window = if window.width == 0 || window.height == 0 { USUAL_WINDOW } else { window };
        let mut state = lock(&self.state);
        state.window =
            Size::new(window.width.min(MAX_WINDOW.width), window.height.min(MAX_WINDOW.height));
        state.is_resized = true;
    }

    /// Has the loop look at what was queued.
    pub fn notify(&self) {
        self.waker.wake();
    }

    /// The next bytes to send, or `None` after the last.
    pub fn poll_output(&self, cx: &mut task::Context<'_>) -> Poll<Option<String>> {
        let mut state = lock(&self.state);
        if !state.output.is_empty() {
            if std::mem::take(&mut state.is_behind) {
                self.waker.wake();
            }
            return Poll::Ready(Some(std::mem::take(&mut state.output)));
        }
        state.sender = Some(cx.waker().clone());
        if state.is_closed { Poll::Ready(None) } else { Poll::Pending }
    }

    /// Ready once the [`Link`] is dropped. It must be polled in the task that polls the output.
    pub fn poll_closed(&self, cx: &mut task::Context<'_>) -> Poll<()> {
        let mut state = lock(&self.state);
        state.sender = Some(cx.waker().clone());
        if state.is_closed { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        lock(&self.state).is_gone = true;
        self.waker.wake();
    }
}
