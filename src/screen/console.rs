//! The keys of a console, the same in every screen that has one.

use super::binding::Binding;
use super::context::Context;
use super::keys;
use crate::runtime::Key;
use crate::text::Tone;
use crate::ui::Console;

/// A screen with a console.
pub trait ConsoleScreen: 'static {
    fn console(&self) -> &Console;
    fn console_mut(&mut self) -> &mut Console;

    /// Runs a command, which has already been echoed.
    fn run(&mut self, command: &str, cx: &mut Context);

    /// Where in `line` the word being typed starts, and everything that could stand there.
    fn completions(&self, line: &str) -> (usize, Vec<String>);

    /// Echoes and runs a command, whether it was typed or stands for a key or a click.
    fn enter(&mut self, command: &str, cx: &mut Context) {
        self.console_mut().say(Tone::Echo, command);
        self.run(command, cx);
    }
}

/// The console's bindings. `leave` says where Esc goes, such as "board".
pub fn console_bindings<S: ConsoleScreen>(leave: &'static str) -> Vec<Binding<S>> {
    let focused: fn(&S) -> bool = |screen| screen.console().focused;
    let bindings = [
        Binding::new(&[Key::ENTER], "run", submit)
            .when(focused)
            .explained("run the command that is typed"),
        Binding::simple(&[Key::TAB], "complete", complete::<S>)
            .when(|screen| screen.console().focused && !screen.console().field.is_empty())
            .explained("complete the word that is being typed"),
        Binding::simple(&[Key::ESC], leave, |screen: &mut S| screen.console_mut().focused = false)
            .when(focused)
            .explained("leave the console"),
        Binding::simple(keys::TYPE, "type", |screen: &mut S| screen.console_mut().focused = true)
            .explained("go to the console"),
        Binding::simple_keyed(&[Key::UP, Key::DOWN], "history", |screen: &mut S, key| {
            screen.console_mut().recall(keys::direction(key).1);
        })
        .when(focused)
        .named("↑↓")
        .explained("earlier commands, in the console")
        .in_help_only(),
        Binding::simple_keyed(keys::PAGES, "scroll", |screen: &mut S, key| {
            screen.console_mut().log.scroll_pages(keys::direction(key).1);
        })
        .explained("scroll the console")
        .in_help_only(),
    ];
    bindings.map(|binding| binding.under("In the console")).into()
}

fn submit<S: ConsoleScreen>(screen: &mut S, cx: &mut Context) {
    let console = screen.console_mut();
    if let Some(command) = console.next_command() {
        let has_more = console.has_waiting();
        screen.enter(&command, cx);
        if has_more {
            cx.after_saving(submit::<S>);
        }
    }
}

fn complete<S: ConsoleScreen>(screen: &mut S) {
    let (start, candidates) = screen.completions(screen.console().field.value());
    screen.console_mut().complete(start, candidates);
}
