//! Where an input goes, and the keys that work in every tab.

use super::App;
use super::help_page::HelpPage;
use super::options::{self, OptionsDialog};
use super::overlay::{Overlay, OverlayAction};
use crate::runtime::{Click, Flow, Input, Key, Mouse, Program};
use crate::screen::{Binding, Confirmation, keys};
use crate::ui::{Hint, cycle};

/// How many of a screen's first hints keep their place at a table.
const MOVE_HINTS: usize = 2;

impl App {
    pub(super) fn bindings(is_guest: bool) -> Vec<Binding<Self>> {
        if is_guest {
            let bindings = [
                Binding::simple(keys::OPTIONS, "options", Self::open_options),
                Binding::simple(keys::HELP, "help", Self::open_help).in_help_only(),
                Binding::simple(keys::QUIT, "quit", |app: &mut Self| app.flow = Flow::Quit)
                    .explained("leave; the same ssh command brings you back")
                    .in_help_only(),
            ];
            return bindings.map(|binding| binding.under("Keys of a guest")).into();
        }
        let bindings = [
            Binding::simple(keys::OPTIONS, "options", Self::open_options),
            Binding::simple(&[Key::TAB], "next tab", |app: &mut Self| app.switch_by(1)),
            Binding::simple(&[Key::BACK_TAB], "previous tab", |app: &mut Self| app.switch_by(-1))
                .in_help_only(),
            Binding::simple_keyed(keys::TAB_NUMBERS, "that tab", |app: &mut Self, key| {
                app.switch_to(
                    keys::TAB_NUMBERS.iter().position(|&number| number == key).unwrap_or(0),
                );
            })
            .named("Alt-1 to Alt-6")
            .in_help_only(),
            Binding::simple(keys::MUTE, "mute", |app: &mut Self| options::toggle_mute(&mut app.cx))
                .in_help_only(),
            Binding::simple(keys::HELP, "help", Self::open_help).in_help_only(),
            Binding::simple(keys::SUSPEND, "suspend", |app: &mut Self| app.flow = Flow::Suspend)
                .explained("suspend; fg brings it back")
                .in_help_only(),
            Binding::simple(keys::QUIT, "quit", |app: &mut Self| app.flow = Flow::Quit)
                .explained("quit, with everything saved")
                .in_help_only(),
        ];
        bindings.map(|binding| binding.under("Keys in every tab")).into()
    }

    fn switch_by(&mut self, step: isize) {
        self.switch_to(cycle(self.current, step, self.tabs.len()));
    }

    fn open_options(&mut self) {
        self.pause();
        let title = self.tabs[self.current].title;
        let (screen, cx) = self.screen();
        self.overlay = Some(Overlay::Options(OptionsDialog::new(title, screen, cx)));
    }

    fn open_help(&mut self) {
        self.pause();
        let title = self.tabs[self.current].title;
        let at_table = self.member().map(|_| self.table_bindings.reference()).unwrap_or_default();
        let everywhere = [at_table, self.bindings.reference()].concat();
        self.overlay = Some(Overlay::Help(HelpPage::new(title, self.screen().0, everywhere)));
    }

    /// Runs the application's own binding for `key`, and says whether there was one.
    fn press_own(&mut self, key: Key) -> bool {
        let tables =
            self.member().map(|_| &self.table_bindings).into_iter().chain([&self.bindings]);
        let action = tables.filter_map(|table| table.find(self, key, self.is_typing())).next();
        let Some(action) = action else { return false };
        action.run_alone(self, key);
        true
    }

    /// A dialog beneath the question stays open after a no.
    fn route_to_confirmation(&mut self, input: &Input) {
        let key = match (input, &self.confirmation) {
            (Input::Key(key), _) => Some(key.lower_case()),
            (&Input::Mouse(Mouse { click: Click::Left, at }), Some((question, _))) => {
                question.key_at(at).or(self.key_bar.key_at(at))
            }
            _ => None,
        };
        let Some(key) = key else { return };
        if keys::QUIT.contains(&key) || keys::SUSPEND.contains(&key) {
            self.press_own(key);
        } else if let Some(agreed) = Confirmation::answer(key)
            && let Some((_, answered)) = self.confirmation.take()
        {
            if agreed {
                self.overlay = None;
            }
            let (screen, cx) = self.screen();
            answered(screen.as_any(), agreed, cx);
        }
    }

    pub(super) fn route(&mut self, input: Input) {
        if self.confirmation.is_some() {
            return self.route_to_confirmation(&input);
        }
        let key = match input {
            Input::Key(key) if self.is_typing() => Some(key),
            // Caps Lock must not switch the keys off.
            Input::Key(key) => Some(key.lower_case()),
            Input::Mouse(Mouse { click: Click::Left, at }) => {
                if let Some(key) = self.key_bar.key_at(at) {
                    return self.route(Input::Key(key));
                } else if let Some(index) = self.tab_bar.tab_at(at) {
                    return self.switch_to(index);
                } else if self.overlay.is_none() && self.tabs[self.current].strip.contains(at) {
                    return self.open_chat();
                }
                None
            }
            _ => None,
        };
        if let Some(overlay) = &mut self.overlay {
            match overlay.input(&input, self.tabs[self.current].open(&mut self.cx), &mut self.cx) {
                OverlayAction::Stay => {}
                OverlayAction::Close => self.overlay = None,
                OverlayAction::CloseAndPress(key) => {
                    self.close_overlay();
                    self.route(Input::Key(key));
                }
                OverlayAction::GlobalKey(key) => {
                    self.press_own(key);
                }
                OverlayAction::Table(action) => self.act_at_table(action),
            }
            return;
        }
        if key.is_some_and(|key| self.press_before_screen(key)) {
            return;
        }
        let visible = self.needed_size().is_none();
        let screen = self.tabs[self.current].open(&mut self.cx);
        if !input.is_hover() {
            screen.skip_animation();
        }
        let for_screen = key.filter(|key| visible || keys::NEW.contains(key));
        let pressed = for_screen.is_some_and(|key| screen.press(key, &mut self.cx))
            || key.is_some_and(|key| self.press_own(key));
        if !pressed && visible {
            self.tabs[self.current].open(&mut self.cx).input(&input, &mut self.cx);
        }
    }

    pub(super) fn hints(&self) -> (Vec<Hint>, Vec<Hint>) {
        let typing = self.is_typing();
        let quit = Hint::new(keys::QUIT[usize::from(typing)], "quit");
        if let Some((confirmation, _)) = &self.confirmation {
            return (confirmation.hints(), vec![quit]);
        }
        if let Some(overlay) = &self.overlay {
            return (overlay.hints(), vec![quit]);
        }
        let screen = self.tabs[self.current].screen().filter(|_| self.needed_size().is_none());
        let mut hints = screen.map(|screen| screen.hints()).unwrap_or_default();
        let unshadowed = |own: Vec<Hint>, hints: &[Hint]| -> Vec<_> {
            own.into_iter().filter(|own| hints.iter().all(|hint| hint.key != own.key)).collect()
        };
        if let Some(member) = self.member() {
            hints.retain(|hint| !keys::NEW.contains(&hint.key));
            let at_table = unshadowed(self.table_bindings.hints(self, typing), &hints);
            // They follow the keys that make a move, unless they are what matters now.
            let is_urgent = member.question().is_some() || member.result().is_some();
            let at = if is_urgent { 0 } else { hints.len().min(MOVE_HINTS) };
            hints.splice(at..at, at_table);
        }
        hints.extend(unshadowed(self.bindings.hints(self, typing), &hints));
        (hints, vec![Hint::new(keys::HELP[usize::from(typing)], "help"), quit])
    }
}
