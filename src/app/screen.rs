//! What a tab must provide. The shell does the rest, saving included.

use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use super::{Binding, Context, Help};
use crate::runtime::Input;
use crate::session::{Errand, FileError, Record};
use crate::ui::{Answers, Form, Painter};

/// The inside of a tab.
pub trait Screen: Sized + 'static {
    /// The screen as a newcomer finds it. Made when the tab is first shown.
    fn new(cx: &mut Context) -> Self;

    /// Every key, most useful first. It includes [`super::keys::NEW`].
    fn bindings() -> Vec<Binding<Self>>;

    fn help(&self) -> Help;

    /// The least room in which [`Screen::draw`] is called.
    fn minimum_size(&self) -> Size;

    /// What the player can do about too small a window, besides making it larger.
    fn way_to_fit(&self) -> &'static str {
        ""
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect);

    /// The mouse, a paste, or a key that no binding took.
    fn input(&mut self, input: &Input, cx: &mut Context);

    /// Whether a text field has the focus.
    fn is_typing(&self) -> bool {
        false
    }

    /// The game to keep saved. When this is a new record, the old one stays in its file.
    fn record(&self) -> Option<&Record> {
        None
    }

    /// Carries on with a recorded game, at launch or from the Samples tab.
    fn take_up(&mut self, _record: Record, _cx: &mut Context) -> Result<(), FileError> {
        Ok(())
    }

    /// How long a change may wait to be saved.
    fn save_delay(&self) -> Duration {
        Duration::ZERO
    }

    /// Adds the game's own fields to the options.
    fn options(&self, form: Form, _cx: &mut Context) -> Form {
        form
    }

    /// Takes the options, or says what is wrong with them.
    fn set_options(&mut self, _answers: &Answers, _cx: &mut Context) -> Result<(), String> {
        Ok(())
    }

    /// Catches up with the clock, the room and background jobs, before every frame of any tab.
    fn update(&mut self, _cx: &mut Context) {}

    /// What the next keys may need, for another thread to work out once this frame is shown.
    fn errands(&self) -> Vec<Errand> {
        Vec::new()
    }

    /// When [`Screen::update`] is next needed. `None` lets the program sleep.
    fn deadline(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// The player has come back from another tab.
    fn show(&mut self, _cx: &mut Context) {}

    /// The player can no longer see the screen, or the window has shrunk.
    fn pause(&mut self, _cx: &mut Context) {}

    /// Called before every key and click.
    fn skip_animation(&mut self) {}
}
