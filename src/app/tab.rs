//! One tab: a screen of any type, opened when first needed and kept saved.

use std::any::Any;
use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use super::autosave::TabAutosave;
use super::binding::Bindings;
use super::help::Table;
use super::{Context, Help, Screen};
use crate::runtime::{Input, Key};
use crate::session::{Errand, FileError, Record};
use crate::ui::{Answers, Form, Hint, Painter};

/// A place on the tab bar.
pub struct Tab {
    pub id: &'static str,
    pub title: &'static str,
    make: fn(&mut Context) -> Box<dyn AnyScreen>,
    opened: Option<Opened>,
    cover: Option<Box<dyn AnyScreen>>,
}

struct Opened {
    screen: Box<dyn AnyScreen>,
    autosave: TabAutosave,
}

/// A screen that lies over a tab's own for a while, such as a review.
pub struct Cover(Box<dyn AnyScreen>);

impl Cover {
    pub fn new<S: Screen>(cx: &mut Context) -> Self {
        Self(bind::<S>(cx))
    }

    /// A screen that has taken up `record`.
    pub fn on<S: Screen>(record: Record, cx: &mut Context) -> Result<Self, FileError> {
        let mut screen = bind::<S>(cx);
        screen.take_up(record, cx).map(|()| Self(screen))
    }
}

fn bind<S: Screen>(cx: &mut Context) -> Box<dyn AnyScreen> {
    Box::new(Bound { screen: S::new(cx), bindings: Bindings::new(S::bindings()) })
}

impl Tab {
    pub fn new<S: Screen>(id: &'static str, title: &'static str) -> Self {
        Self { id, title, make: bind::<S>, opened: None, cover: None }
    }

    pub(super) fn cover(&mut self, cover: Option<Cover>) {
        self.cover = cover.map(|Cover(screen)| screen);
    }

    /// The screen in view. On first use the tab takes up the game that was left in it.
    pub(super) fn open(&mut self, cx: &mut Context) -> &mut dyn AnyScreen {
        let opened = self.opened.get_or_insert_with(|| {
            let mut screen = (self.make)(cx);
            let autosave = TabAutosave::resume(self.id, screen.as_mut(), cx);
            Opened { screen, autosave }
        });
        self.cover.as_mut().unwrap_or(&mut opened.screen).as_mut()
    }

    pub(super) fn screen(&self) -> Option<&dyn AnyScreen> {
        Some(self.cover.as_ref().unwrap_or(&self.opened.as_ref()?.screen).as_ref())
    }

    pub(super) fn screen_mut(&mut self) -> Option<&mut dyn AnyScreen> {
        Some(self.cover.as_mut().unwrap_or(&mut self.opened.as_mut()?.screen).as_mut())
    }

    pub(super) fn update(&mut self, cx: &mut Context) {
        let own = self.opened.as_mut().map(|opened| &mut opened.screen);
        own.into_iter().chain(&mut self.cover).for_each(|screen| screen.update(cx));
        if let Some(Opened { screen, autosave }) = &mut self.opened {
            autosave.update(screen.as_ref(), cx);
        }
    }

    pub(super) fn save_if_due(&mut self, cx: &mut Context) {
        if let Some(Opened { screen, autosave }) = &mut self.opened {
            autosave.save_if_due(screen.as_ref(), cx);
        }
    }

    pub(super) fn deadline(&self, now: Instant) -> Option<Instant> {
        let opened = self.opened.as_ref()?;
        let screens = [&opened.screen].into_iter().chain(&self.cover);
        screens
            .filter_map(|screen| screen.deadline(now))
            .chain(opened.autosave.deadline(opened.screen.as_ref()))
            .min()
    }

    pub(super) fn close(&mut self) -> Result<(), FileError> {
        let Some(Opened { screen, autosave }) = &mut self.opened else { return Ok(()) };
        autosave.close(screen.as_ref())
    }
}

/// A screen with its key table.
struct Bound<S> {
    screen: S,
    bindings: Bindings<S>,
}

/// Declares [`AnyScreen`] with the methods that pass straight through to [`Screen`].
macro_rules! any_screen {
    (
        $(fn $look:ident(&self $(, $a:ident: $at:ty)*) -> $seen:ty;)*
        ---
        $(fn $act:ident(&mut self $(, $b:ident: $bt:ty)*) $(-> $done:ty)?;)*
    ) => {
        /// A [`Screen`] whose type the shell need not know.
        pub(super) trait AnyScreen {
            /// Runs the binding for `key`, and says whether there was one.
            fn press(&mut self, key: Key, cx: &mut Context) -> bool;
            fn hints(&self) -> Vec<Hint>;
            fn key_reference(&self) -> Vec<Table>;
            fn as_any(&mut self) -> &mut dyn Any;
            $(fn $look(&self $(, $a: $at)*) -> $seen;)*
            $(fn $act(&mut self $(, $b: $bt)*) $(-> $done)?;)*
        }

        impl<S: Screen> AnyScreen for Bound<S> {
            fn press(&mut self, key: Key, cx: &mut Context) -> bool {
                let action = self.bindings.find(&self.screen, key, self.screen.is_typing());
                action.map(|action| action.run(&mut self.screen, key, cx)).is_some()
            }

            fn hints(&self) -> Vec<Hint> {
                self.bindings.hints(&self.screen, self.screen.is_typing())
            }

            fn key_reference(&self) -> Vec<Table> {
                self.bindings.reference()
            }

            fn as_any(&mut self) -> &mut dyn Any {
                &mut self.screen
            }

            $(fn $look(&self $(, $a: $at)*) -> $seen { self.screen.$look($($a),*) })*
            $(fn $act(&mut self $(, $b: $bt)*) $(-> $done)? { self.screen.$act($($b),*) })*
        }
    };
}

any_screen! {
    fn help(&self) -> Help;
    fn minimum_size(&self) -> Size;
    fn way_to_fit(&self) -> &'static str;
    fn is_typing(&self) -> bool;
    fn record(&self) -> Option<&Record>;
    fn save_delay(&self) -> Duration;
    fn options(&self, form: Form, cx: &mut Context) -> Form;
    fn errands(&self) -> Vec<Errand>;
    fn deadline(&self, now: Instant) -> Option<Instant>;
    ---
    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect);
    fn input(&mut self, input: &Input, cx: &mut Context);
    fn take_up(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError>;
    fn set_options(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String>;
    fn update(&mut self, cx: &mut Context);
    fn show(&mut self, cx: &mut Context);
    fn pause(&mut self, cx: &mut Context);
    fn skip_animation(&mut self);
}
