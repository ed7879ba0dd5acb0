//! What can lie over a screen and take its input: help, options, a question or a file's progress.

use std::time::Instant;

use ratatui::layout::Rect;

use super::appearance::Appearance;
use super::context::Question;
use super::help::{HelpPage, Table};
use super::loading::LoadingDialog;
use super::tab::AnyScreen;
use super::{Context, Tab, keys};
use crate::runtime::{Input, Key};
use crate::ui::{Form, FormEvent, Hint, Painter, Theme};

pub(super) enum Overlay {
    Help(HelpPage),
    Options(Form),
    Question(Question),
    Loading(LoadingDialog),
}

/// What an overlay made of an input.
pub(super) enum Verdict {
    Stay,
    Close,
    /// Close, and press this key on what lay beneath.
    Pass(Key),
    /// Stay, and let the application have this key.
    Global(Key),
}

impl Overlay {
    pub fn help(title: &str, screen: &dyn AnyScreen, everywhere: Vec<Table>) -> Self {
        Self::Help(HelpPage::new(title, screen.help(), screen.key_reference(), everywhere))
    }

    pub fn options(tab: &mut Tab, cx: &mut Context) -> Self {
        let form = Form::new(format!("{} options", tab.title), "apply");
        let form = tab.open(cx).options(form, cx).heading("Every tab");
        Self::Options(Appearance::load(&mut cx.settings).add_fields(form, cx))
    }

    fn form(&self) -> Option<&Form> {
        match self {
            Self::Help(_) | Self::Loading(_) => None,
            Self::Options(form) | Self::Question(Question { form, .. }) => Some(form),
        }
    }

    pub fn is_typing(&self) -> bool {
        match self {
            Self::Loading(dialog) => dialog.is_typing,
            _ => self.form().is_some_and(Form::is_typing),
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let Self::Loading(dialog) = self else { return None };
        Some(dialog.next_frame(now))
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Loading(_) => LoadingDialog::hints(),
            _ => self.form().map_or_else(HelpPage::hints, Form::hints),
        }
    }

    /// The theme being tried out in the options.
    pub fn theme(&self, cx: &Context) -> Option<Theme> {
        let Self::Options(form) = self else { return None };
        Some(Appearance::from_answers(form.answers()).theme(cx.overrides))
    }

    pub fn input(
        &mut self,
        input: &Input,
        screen: &mut dyn AnyScreen,
        cx: &mut Context,
    ) -> Verdict {
        if let Input::Key(key) = *input
            && let Some(verdict) = self.shortcut(key)
        {
            return verdict;
        }
        match self {
            Self::Help(page) => page.input(input),
            Self::Loading(dialog) => dialog.input(input, cx),
            Self::Options(form) => fill_in(form, input, |form| {
                screen.set_options(form.answers(), cx)?;
                Appearance::from_answers(form.answers()).apply(cx);
                Ok(())
            }),
            Self::Question(Question { form, answered }) => {
                let verdict =
                    fill_in(form, input, |form| answered(screen.as_any(), form.answers(), cx));
                // The answers are kept, to be changed if the player says no.
                if cx.wants_confirmation() { Verdict::Stay } else { verdict }
            }
        }
    }

    /// The keys that work from anywhere.
    fn shortcut(&self, key: Key) -> Option<Verdict> {
        let among = |sets: &[&[Key]]| sets.iter().any(|set| set.contains(&key));
        match self {
            _ if self.is_typing() && key.typed().is_some() => None,
            _ if among(&[keys::QUIT, keys::SUSPEND, keys::TAB_NUMBERS]) => {
                Some(Verdict::Global(key))
            }
            Self::Help(_) if among(&[keys::HELP]) => Some(Verdict::Close),
            Self::Options(_) if among(&[keys::OPTIONS]) => Some(Verdict::Close),
            Self::Help(_) if matches!(key, Key::TAB | Key::BACK_TAB) => Some(Verdict::Pass(key)),
            _ => among(&[keys::HELP, keys::NEW, keys::OPTIONS]).then_some(Verdict::Pass(key)),
        }
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        match self {
            Self::Help(page) => page.draw(painter, area),
            Self::Loading(dialog) => dialog.draw(painter, area),
            Self::Options(form) | Self::Question(Question { form, .. }) => form.draw(painter, area),
        }
    }
}

fn fill_in(
    form: &mut Form,
    input: &Input,
    accept: impl FnOnce(&Form) -> Result<(), String>,
) -> Verdict {
    match form.input(input) {
        None => Verdict::Stay,
        Some(FormEvent::Cancelled) => Verdict::Close,
        Some(FormEvent::Accepted) => match accept(form) {
            Ok(()) => Verdict::Close,
            Err(reason) => {
                form.refuse(reason);
                Verdict::Stay
            }
        },
    }
}
