//! The keys of the Samples tab.

use super::list::Listing;
use super::playback::Playback;
use super::{SamplesScreen, editing};
use crate::review;
use crate::runtime::Key;
use crate::screen::{Binding, Context, DialogResult, Route, keys};
use crate::text::Tone;

const SEARCHING: &str = "In a search";
const REPLAY: &str = "In a replay";
const BROWSE: &[Key] = &[Key::char('b')];
const OPEN_PATH: &[Key] = &[Key::char('f')];
const SEARCH: &[Key] = &[Key::char('/')];
const FILTER: &[Key] = &[Key::char('v')];
const NAME: &[Key] = &[Key::char('r')];
const DELETE: &[Key] = &[Key::char('d'), Key::DELETE];
const ADD_FOLDER: &[Key] = &[Key::char('a')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];
const PLAY: &[Key] = &[Key::SPACE, Key::ENTER];
const CARRY_ON: &[Key] = &[Key::char('c')];

pub fn all() -> Vec<Binding<SamplesScreen>> {
    let cancel = Binding::simple(&[Key::ESC], "cancel", SamplesScreen::stop_background_work)
        .when(|screen| screen.is_busy)
        .explained("stop a slow preview or jump")
        .under(REPLAY);
    let mut bindings = vec![cancel];
    bindings.extend(list_bindings());
    bindings.extend(editing_bindings());
    bindings.extend(playback_bindings());
    bindings.extend([
        Binding::new(OPEN_PATH, "file", SamplesScreen::ask_for_path)
            .when(|screen| screen.is_tab() && is_listing(screen))
            .explained("open a file by its path"),
        Binding::new(BROWSE, "browse", SamplesScreen::browse)
            .when(|screen| screen.is_tab() && is_listing(screen))
            .explained("pick a file from a folder"),
        Binding::new(keys::REVIEW, "review", SamplesScreen::review)
            .when(SamplesScreen::is_tab)
            .offered(|screen| {
                screen.game_in_view().is_some_and(|entry| entry.review_hooks.is_some())
            })
            .explained("review the game in view"),
        review::results_binding().when(SamplesScreen::is_tab),
        Binding::new(keys::NEW, "new", SamplesScreen::new_game)
            .explained("a new game of the kind in view")
            .in_help_only(),
    ]);
    bindings
}

fn is_listing(screen: &SamplesScreen) -> bool {
    screen.playback.is_none()
}

fn is_in_folder(screen: &SamplesScreen) -> bool {
    is_listing(screen) && matches!(screen.browser.list().listing, Listing::Folder(..))
}

fn notify_of_failure(outcome: DialogResult, cx: &mut Context) {
    if let Err(reason) = outcome {
        cx.notify(Tone::Error, reason.to_string());
    }
}

fn list_bindings() -> Vec<Binding<SamplesScreen>> {
    type S = SamplesScreen;
    vec![
        Binding::simple_keyed(keys::UP_DOWN, "choose", |screen: &mut S, key| {
            screen.browser.select_by(keys::direction(key).1);
        })
        .when(is_listing)
        .named("↑↓"),
        Binding::simple(&[Key::ENTER], "done", |screen: &mut S| {
            screen.browser.is_searching = false
        })
        .when(|screen| is_listing(screen) && screen.browser.is_searching)
        .explained("stop typing, and keep what the search has found")
        .under(SEARCHING),
        Binding::new(keys::CONFIRM, "open", S::open_selected)
            .when(is_listing)
            .explained("replay the game, or open the folder or the collection"),
        Binding::simple(&[Key::ESC], "show all", |screen: &mut S| screen.browser.show_all())
            .when(|screen| is_listing(screen) && screen.browser.is_filtered())
            .explained("end the search and the filter")
            .under(SEARCHING),
        Binding::simple(&[Key::ESC], "back", |screen: &mut S| screen.browser.leave())
            .when(|screen| is_listing(screen) && screen.browser.can_leave())
            .explained("leave the folder or the collection"),
        Binding::new(&[Key::ESC], "back", |_: &mut S, cx| cx.navigate(Route::Back))
            .when(|screen| !screen.is_tab())
            .explained("from the games of a position, back to the study board")
            .under(SEARCHING),
        Binding::simple(SEARCH, "search", |screen: &mut S| screen.browser.is_searching = true)
            .when(is_listing)
            .explained("search as you type"),
        Binding::new(FILTER, "filter", S::ask_for_filter)
            .when(|screen| is_listing(screen) && !is_in_folder(screen))
            .explained("filter and sort, or show the deleted games"),
        Binding::simple_keyed(keys::PAGES, "page", |screen: &mut S, key| {
            screen.browser.select_pages(keys::direction(key).1);
        })
        .when(is_listing)
        .explained("a page of the list")
        .in_help_only(),
        Binding::simple_keyed(keys::ENDS, "ends", |screen: &mut S, key| {
            screen.browser.select_by(if key == Key::END { isize::MAX } else { isize::MIN });
        })
        .when(|screen| is_listing(screen) && !screen.browser.is_searching)
        .explained("either end of the list")
        .in_help_only(),
    ]
}

fn editing_bindings() -> Vec<Binding<SamplesScreen>> {
    type S = SamplesScreen;
    fn is_on_deleted(screen: &S) -> bool {
        editing::own_game(screen).is_some_and(|own| own.is_deleted)
    }
    vec![
        Binding::new(keys::UNDO, "bring back", editing::undo)
            .when(|screen| {
                is_on_deleted(screen)
                    || is_listing(screen)
                        && !screen.browser.can_leave()
                        && !screen.removed.is_empty()
            })
            .explained("bring back the selected deleted game, or else what was removed last"),
        Binding::new(NAME, "name", editing::ask_for_name)
            .when(|screen| editing::own_game(screen).is_some())
            .explained("name one of your games"),
        Binding::new(DELETE, "delete", editing::delete)
            .when(|screen| {
                !screen.browser.is_searching
                    && editing::own_game(screen).is_some_and(|own| !own.is_deleted)
            })
            .explained("put one of your games among the deleted ones"),
        Binding::new(DELETE, "forget", editing::forget)
            .when(|screen| !screen.browser.is_searching && editing::collection(screen).is_some())
            .explained("take a collection off the list; its file stays"),
        Binding::new(keys::EXPORT, "export", |screen: &mut S, cx| {
            notify_of_failure(editing::export(screen, cx), cx);
        })
        .when(editing::can_export)
        .explained("write the game to a file"),
        Binding::new(ADD_FOLDER, "add all", |screen: &mut S, cx| {
            notify_of_failure(editing::add_folder(screen, cx), cx);
        })
        .when(is_in_folder)
        .explained("remember every collection in this folder"),
    ]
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
        .map(|binding| binding.under(REPLAY))
        .collect()
}
