//! A screen of any type together with its key bindings.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use super::binding::Bindings;
use super::context::{Context, Route};
use super::help::HelpTable;
use super::traits::{GameScreen, Screen};
use crate::runtime::Key;
use crate::ui::Hint;

/// A screen whose type is erased, with the bindings that were declared for that type.
pub struct BoundScreen {
    screen: AnyScreen,
    bindings: Box<dyn AnyBindings>,
}

enum AnyScreen {
    Game(Box<dyn GameScreen>),
    Other(Box<dyn Screen>),
}

impl BoundScreen {
    pub fn new<S: Screen>(screen: S) -> Self {
        Self::bind::<S>(AnyScreen::Other(Box::new(screen)))
    }

    pub fn for_game<S: GameScreen>(screen: S) -> Self {
        Self::bind::<S>(AnyScreen::Game(Box::new(screen)))
    }

    fn bind<S: Screen>(screen: AnyScreen) -> Self {
        Self { screen, bindings: Box::new(Bindings::new(S::bindings())) }
    }

    /// Covers the tab in view with this screen.
    pub fn push(self, cx: &mut Context) {
        cx.navigate(Route::Push(Box::new(self)));
    }

    /// Covers the screen in view, which is kept for the way back.
    pub fn stack(self, cx: &mut Context) {
        cx.navigate(Route::Stack(Box::new(self)));
    }

    pub fn as_game(&self) -> Option<&dyn GameScreen> {
        let AnyScreen::Game(screen) = &self.screen else { return None };
        Some(screen.as_ref())
    }

    pub fn as_game_mut(&mut self) -> Option<&mut dyn GameScreen> {
        let AnyScreen::Game(screen) = &mut self.screen else { return None };
        Some(screen.as_mut())
    }

    pub fn as_any(&mut self) -> &mut dyn Any {
        self.screen.get_mut()
    }

    /// Runs the binding for `key`, and says whether there was one.
    pub fn press(&mut self, key: Key, cx: &mut Context) -> bool {
        self.bindings.press(self.screen.get_mut(), key, cx)
    }

    /// The keys that apply now, for the key bar.
    pub fn hints(&self) -> Vec<Hint> {
        self.bindings.hints(self.deref())
    }

    /// All the keys, for the help page.
    pub fn key_reference(&self) -> Vec<HelpTable> {
        self.bindings.reference()
    }
}

impl AnyScreen {
    fn get_mut(&mut self) -> &mut dyn Screen {
        match self {
            Self::Game(screen) => screen.as_mut(),
            Self::Other(screen) => screen.as_mut(),
        }
    }
}

impl Deref for BoundScreen {
    type Target = dyn Screen;

    fn deref(&self) -> &dyn Screen {
        match &self.screen {
            AnyScreen::Game(screen) => screen.as_ref(),
            AnyScreen::Other(screen) => screen.as_ref(),
        }
    }
}

impl DerefMut for BoundScreen {
    fn deref_mut(&mut self) -> &mut dyn Screen {
        self.screen.get_mut()
    }
}

/// [`Bindings`] of any screen type.
trait AnyBindings {
    fn press(&self, screen: &mut dyn Any, key: Key, cx: &mut Context) -> bool;
    fn hints(&self, screen: &dyn Any) -> Vec<Hint>;
    fn reference(&self) -> Vec<HelpTable>;
}

impl<S: Screen> AnyBindings for Bindings<S> {
    fn press(&self, screen: &mut dyn Any, key: Key, cx: &mut Context) -> bool {
        let Some(screen) = screen.downcast_mut::<S>() else { return false };
        let Some(action) = self.find(screen, key, screen.is_typing()) else { return false };
        action.run(screen, key, cx);
        true
    }

    fn hints(&self, screen: &dyn Any) -> Vec<Hint> {
        let screen = screen.downcast_ref::<S>();
        screen.map_or_else(Vec::new, |screen| self.hints(screen, screen.is_typing()))
    }

    fn reference(&self) -> Vec<HelpTable> {
        self.reference()
    }
}
