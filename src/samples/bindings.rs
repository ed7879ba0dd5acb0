//! The keys of the Samples tab.

use super::SamplesScreen;
use super::playback::Playback;
use crate::review;
use crate::runtime::Key;
use crate::screen::{Binding, Context, keys};

const BROWSE: &[Key] = &[Key::char('b')];
const OPEN_PATH: &[Key] = &[Key::char('f')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];
const PLAY: &[Key] = &[Key::SPACE, Key::ENTER];
const CARRY_ON: &[Key] = &[Key::char('c')];

pub fn all() -> Vec<Binding<SamplesScreen>> {
    let cancel = Binding::simple(&[Key::ESC], "cancel", SamplesScreen::stop_background_work)
        .when(|screen| screen.is_busy)
        .explained("stop a slow preview or jump");
    let mut bindings = vec![cancel];
    bindings.extend(list_bindings());
    bindings.extend(playback_bindings());
    bindings.extend([
        Binding::simple(&[Key::ESC], "back", |screen: &mut SamplesScreen| screen.browser.leave())
            .when(|screen| screen.browser.can_leave())
            .explained("leave the folder"),
        Binding::new(keys::REVIEW, "review", SamplesScreen::review)
            .offered(|screen| {
                screen.game_in_view().is_some_and(|entry| entry.review_hooks.is_some())
            })
            .explained("review the game in view"),
        review::results_binding(),
        Binding::new(keys::NEW, "new", SamplesScreen::new_game)
            .explained("a new game of the kind in view")
            .in_help_only(),
    ]);
    bindings
}

fn list_bindings() -> Vec<Binding<SamplesScreen>> {
    let bindings = [
        Binding::simple_keyed(keys::UP_DOWN, "choose", |screen: &mut SamplesScreen, key| {
            screen.browser.select_by(keys::direction(key).1);
        })
        .named("↑↓"),
        Binding::new(keys::CONFIRM, "open", SamplesScreen::open_selected)
            .explained("replay the game, or open the folder"),
        Binding::new(OPEN_PATH, "file", SamplesScreen::ask_for_path)
            .explained("open a file by its path"),
        Binding::new(BROWSE, "browse", SamplesScreen::browse)
            .explained("pick a file from a folder"),
        Binding::simple_keyed(keys::PAGES, "page", |screen: &mut SamplesScreen, key| {
            screen.browser.select_pages(keys::direction(key).1);
        })
        .explained("a page of the list")
        .in_help_only(),
        Binding::simple_keyed(keys::ENDS, "ends", |screen: &mut SamplesScreen, key| {
            screen.browser.select_by(if key == Key::END { isize::MAX } else { isize::MIN });
        })
        .explained("either end of the list")
        .in_help_only(),
    ];
    bindings.map(|binding| binding.when(|screen| screen.playback.is_none())).into()
}

fn playback_bindings() -> Vec<Binding<SamplesScreen>> {
    let toggle: fn(&mut SamplesScreen, &mut Context) =
        |screen, cx| screen.with_playback(|playback| playback.toggle(cx.now));
    let pause = Binding::new(PLAY, "pause", toggle)
        .when(|screen| screen.playback.as_ref().is_some_and(Playback::is_playing));
    let bindings = [
        Binding::new(PLAY, "play", toggle),
        Binding::simple_keyed(keys::MOVE, "step", |screen: &mut SamplesScreen, key| {
            let (across, down) = keys::direction(key);
            screen.with_playback(|playback| playback.step(across + down));
        })
        .named("←→")
        .explained("one move back or on"),
        Binding::new(CARRY_ON, "carry on", |screen: &mut SamplesScreen, cx| {
            screen.with_playback(|playback| playback.carry_on(cx))
        })
        .explained("play on from this position, in the game's own tab"),
        Binding::simple(&[Key::ESC], "list", |screen: &mut SamplesScreen| screen.playback = None)
            .explained("back to the list"),
        Binding::keyed(SPEED, "speed", |screen: &mut SamplesScreen, key, cx| {
            screen.with_playback(|playback| playback.change_speed(key != Key::char('-'), cx.now));
        })
        .named("+-")
        .explained("faster, slower"),
        Binding::simple_keyed(keys::ENDS, "jump", |screen: &mut SamplesScreen, key| {
            screen.with_playback(|playback| {
                playback.stop_at(if key == Key::END { usize::MAX } else { 0 })
            });
        })
        .named("Home End")
        .explained("the start or the end of the game"),
        Binding::simple_keyed(keys::PAGES, "scroll", |screen: &mut SamplesScreen, key| {
            screen.with_playback(|playback| playback.log.scroll_pages(keys::direction(key).1));
        })
        .explained("scroll the output")
        .in_help_only(),
    ];
    [pause]
        .into_iter()
        .chain(bindings.map(|binding| binding.when(|screen| screen.playback.is_some())))
        .collect()
}
