//! The traits of a screen. Every screen has the first three, and a game's tab has all four.

use std::any::Any;
use std::cell::Ref;
use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use super::binding::Binding;
use super::context::{Context, OnAccept};
use super::help::Help;
use crate::prefetch::PrefetchTask;
use crate::runtime::Input;
use crate::session::Record;
use crate::text::FileError;
use crate::ui::{Form, Painter};

/// Drawing, and the input that no key binding takes.
pub trait Component {
    /// The least room in which [`Component::draw`] is called.
    fn minimum_size(&self) -> Size;

    /// What the player can do about too small a window, besides making it larger.
    fn too_small_advice(&self) -> &'static str {
        ""
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect);

    /// The mouse, a paste, or a key that no binding took.
    fn input(&mut self, input: &Input, cx: &mut Context);

    /// Whether a text field has the focus.
    fn is_typing(&self) -> bool {
        false
    }
}

/// Time, background work, and coming into and out of view.
pub trait Lifecycle {
    /// Catches up with the clock, the room and background jobs, before every frame of any tab.
    fn update(&mut self, _cx: &mut Context) {}

    /// When [`Lifecycle::update`] is next needed. `None` lets the program sleep.
    fn deadline(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// What the next keys may need, for another thread to compute once this frame is shown.
    fn prefetch_tasks(&self) -> Vec<PrefetchTask> {
        Vec::new()
    }

    /// The player has come back from another tab.
    fn show(&mut self, _cx: &mut Context) {}

    /// The screen that covered this one has gone.
    fn uncover(&mut self, _cx: &mut Context) {}

    /// The player can no longer see the screen, or the window has shrunk.
    fn pause(&mut self, _cx: &mut Context) {}

    /// Called before every key and click.
    fn skip_animation(&mut self) {}
}

/// What calls a player to a game that they share with others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attention {
    pub is_your_turn: bool,
    /// How often the others have spoken so far.
    pub messages: usize,
}

/// What fills a tab, and tells the application of its keys, its help and its options.
pub trait Screen: Component + Lifecycle + Any {
    /// Every key, most useful first. It includes [`super::keys::NEW`].
    fn bindings() -> Vec<Binding<Self>>
    where
        Self: Sized;

    fn help(&self) -> Help;

    /// Adds the screen's own fields to the options, and returns what applies the answers.
    fn options(&self, _form: &mut Form) -> Option<OnAccept> {
        None
    }
}

/// A game's own tab. The application keeps its record saved.
pub trait GameScreen: Screen {
    /// The screen as a newcomer finds it. Made when the tab is first shown.
    fn new(cx: &mut Context) -> Self
    where
        Self: Sized;

    /// Starts a new game, or opens the dialog that does.
    fn new_game(&mut self, cx: &mut Context);

    /// The game to keep saved. When this is a new record, the old one stays in its file.
    fn record(&self) -> Ref<'_, Record>;

    /// Carries on with a recorded game, at launch or from the Samples tab.
    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError>;

    /// For a game over a connection of the screen's own. At a table, the table knows this.
    fn attention(&self) -> Attention {
        Attention::default()
    }

    /// How long a change may wait to be saved.
    fn save_delay(&self) -> Duration {
        Duration::ZERO
    }
}
