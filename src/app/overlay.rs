//! What can lie over a screen and take its input: help, options, a form, a file's progress or
//! one of a table's dialogs.

use std::time::Instant;

use ratatui::layout::Rect;

use super::help_page::HelpPage;
use super::loading::LoadingDialog;
use super::options::OptionsDialog;
use crate::runtime::{Input, Key};
use crate::screen::{BoundScreen, Context, DialogResult, OnAccept, keys};
use crate::table::{Action, TableDialog};
use crate::ui::{Form, FormEvent, Hint, Painter, Theme};

pub enum Overlay {
    Help(HelpPage),
    Options(OptionsDialog),
    Form(Form, OnAccept),
    Loading(LoadingDialog),
    Table(TableDialog),
}

/// What the application should do after an overlay has seen an input.
pub enum OverlayAction {
    Stay,
    Close,
    /// Close, and press this key on what lay beneath.
    CloseAndPress(Key),
    /// Stay, and let the application have this key.
    GlobalKey(Key),
    Table(Action),
}

impl Overlay {
    pub fn is_typing(&self) -> bool {
        match self {
            Self::Help(_) => false,
            Self::Options(OptionsDialog { form, .. }) | Self::Form(form, _) => form.is_typing(),
            Self::Loading(dialog) => dialog.is_typing,
            Self::Table(dialog) => dialog.is_typing(),
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let Self::Loading(dialog) = self else { return None };
        Some(dialog.next_frame(now))
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Help(_) => HelpPage::hints(),
            Self::Options(OptionsDialog { form, .. }) | Self::Form(form, _) => form.hints(),
            Self::Loading(_) => vec![Hint::new(Key::ESC, "cancel")],
            Self::Table(dialog) => dialog.hints(),
        }
    }

    /// The theme being tried out in the options.
    pub fn theme(&self, cx: &Context) -> Option<Theme> {
        let Self::Options(dialog) = self else { return None };
        Some(dialog.appearance().theme(cx.overrides))
    }

    pub fn input(
        &mut self,
        input: &Input,
        screen: &mut BoundScreen,
        cx: &mut Context,
    ) -> OverlayAction {
        if let Input::Key(key) = *input
            && let Some(action) = self.shortcut(key)
        {
            return action;
        }
        let is_done = match self {
            Self::Table(dialog) => {
                return dialog.input(input, cx).map_or(OverlayAction::Stay, OverlayAction::Table);
            }
            Self::Help(page) => page.input(input).is_break(),
            Self::Loading(_) => matches!(input, Input::Key(Key::ESC)),
            Self::Options(dialog) => match dialog.form.input(input) {
                Some(FormEvent::Accepted) => {
                    let outcome = dialog.apply(screen, cx);
                    is_accepted(&mut dialog.form, outcome)
                }
                event => event.is_some(),
            },
            Self::Form(form, accept) => match form.input(input) {
                Some(FormEvent::Accepted) => {
                    let outcome = accept.run(screen.as_any(), form.answers(), cx);
                    // Under a question the answers are kept, to be changed if the player says no.
                    is_accepted(form, outcome) && !cx.wants_confirmation()
                }
                event => event.is_some(),
            },
        };
        if is_done { OverlayAction::Close } else { OverlayAction::Stay }
    }

    /// The keys that reach past the overlay.
    fn shortcut(&self, key: Key) -> Option<OverlayAction> {
        let among = |sets: &[&[Key]]| sets.iter().any(|set| set.contains(&key));
        let passes = match self {
            _ if self.is_typing() && key.typed().is_some() => false,
            _ if among(&[keys::QUIT, keys::SUSPEND, keys::TAB_NUMBERS]) => {
                return Some(OverlayAction::GlobalKey(key));
            }
            Self::Help(_) if among(&[keys::HELP]) => return Some(OverlayAction::Close),
            Self::Options(_) if among(&[keys::OPTIONS]) => return Some(OverlayAction::Close),
            Self::Help(_) | Self::Loading(_) if matches!(key, Key::TAB | Key::BACK_TAB) => true,
            // Moving on to something else cancels the file.
            Self::Loading(_) if !self.is_typing() && among(&[keys::MOVE]) => true,
            _ => among(&[keys::HELP, keys::NEW, keys::OPTIONS]),
        };
        passes.then_some(OverlayAction::CloseAndPress(key))
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        match self {
            Self::Help(page) => page.draw(painter, area),
            Self::Options(OptionsDialog { form, .. }) | Self::Form(form, _) => {
                form.draw(painter, area)
            }
            Self::Loading(dialog) => dialog.draw(painter, area),
            Self::Table(dialog) => dialog.draw(painter, area),
        }
    }
}

/// Shows the reason in `form` if its answers were refused.
fn is_accepted(form: &mut Form, outcome: DialogResult) -> bool {
    if let Err(reason) = &outcome {
        form.refuse(reason.to_string());
    }
    outcome.is_ok()
}
