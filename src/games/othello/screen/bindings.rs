//! The keys of the Othello tab. A to H name columns, so `hjkl` do not move here.

use super::drills::DrillScreen;
use super::square_keys::{ARROWS, DIGITS, LETTERS, index_in};
use super::{OthelloScreen, conditions, connection, new_game};
use crate::controller::{TurnScreen, bindings as turns};
use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::Setup;
use crate::review;
use crate::runtime::Key;
use crate::screen::{Binding, BoundScreen, ConsoleScreen, Context, console_bindings, keys};
use crate::text::Tone;

const NETWORK: &str = "Keys in a network game";
const TALK: &[Key] = &[Key::char('/')];
const STUDY: &[Key] =
    &[keys::REVIEW[0], keys::REVIEW[1], keys::PUZZLES[0], keys::RESULTS[0], DRILLS[0]];
const MARKERS: &[Key] = &[Key::char('l')];
const DRILLS: &[Key] = &[Key::char('p')];
const CANCEL: &[Key] = &[Key::ESC];

pub fn all() -> Vec<Binding<OthelloScreen>> {
    type Screen = OthelloScreen;
    let is_aiming: fn(&Screen) -> bool =
        |screen| keys_reach_board(screen) && screen.mode.is_in_play();
    let mut bindings = vec![
        Binding::new(&[Key::ENTER], "resume", resume)
            .when(|screen| screen.mode.is_adjourned() && keys_reach_board(screen))
            .explained("resume an unfinished game")
            .under(NETWORK),
        Binding::new(&[Key::ENTER], "rematch", |screen: &mut Screen, cx| {
            screen.run("/rematch", cx)
        })
        .when(|screen| screen.mode.can_ask_for_rematch() && keys_reach_board(screen))
        .explained("ask for another game, once this one is over")
        .under(NETWORK),
        Binding::new(CANCEL, "cancel", connection::close)
            .when(|screen| screen.mode.absent_side().is_some())
            .explained("stop waiting for the other player")
            .under(NETWORK),
        Binding::simple_keyed(ARROWS, "move", |screen: &mut Screen, key| {
            screen.board.move_cursor(key);
        })
        .when(is_aiming)
        .named("←↑↓→")
        .explained("move the cursor"),
        Binding::new(keys::CONFIRM, "play", play_at_cursor)
            .when(is_aiming)
            .explained("play the square under the cursor"),
        Binding::simple_keyed(LETTERS, "column", |screen: &mut Screen, key| {
            screen.board.type_column(index_in(LETTERS, key));
        })
        .when(|screen| screen.mode.is_in_play())
        .named("a-h")
        .explained("start a typed move, such as d3")
        .in_help_only(),
        Binding::keyed(DIGITS, "row", type_row)
            .when(|screen| screen.board.awaits_row())
            .named("1-8")
            .explained("finish a typed move"),
        Binding::new(keys::CONFIRM, "play again", play_again)
            .when(|screen| {
                keys_reach_board(screen)
                    && screen.mode.is_local()
                    && screen.mode.is_over()
                    && !screen.is_at_table()
            })
            .explained("play again, once the game is over"),
        turns::undo(),
        turns::redo(),
        turns::hint().explained("the strongest move; in a network game, the one that flips most"),
        turns::analysis()
            .when(|screen: &Screen| {
                screen.mode.is_local() && screen.mode.is_in_play() && screen.allows_hints()
            })
            .explained("a value on every legal square, until switched off"),
        Binding::new(keys::NEW, "new", new_game::ask_for_game)
            .explained("new game: against the computer, for two, hosted or joined"),
        Binding::new(STUDY, "", |_: &mut Screen, cx| {
            cx.notify(
                Tone::Warning,
                "The review and the puzzles wait until this network game is over.",
            );
        })
        .when(|screen| screen.mode.is_network() && !screen.mode.is_over())
        .explained("the review, puzzles, drills and results wait until it is over")
        .under(NETWORK)
        .in_help_only(),
        review::review_binding().offered(|screen: &Screen| {
            let has_moves = screen.mode.board().last_move().is_some();
            has_moves && (screen.mode.is_local() && !screen.is_at_table() || screen.mode.is_over())
        }),
        Binding::simple(TALK, "talk", |screen: &mut Screen| screen.console.start_typing("/"))
            .when(|screen| !screen.is_at_table())
            .offered(|screen| screen.mode.is_network())
            .explained("start a command, or table talk"),
    ];
    bindings.extend(console_bindings("board"));
    bindings.extend(
        review::practice_bindings::<Screen, OthelloGame>()
            .map(|binding| binding.offered(|screen| !screen.is_at_table())),
    );
    bindings.extend([
        Binding::new(DRILLS, "openings", |screen: &mut Screen, cx| {
            let drills = DrillScreen::new(&screen.mode.board(), &screen.preferences, cx);
            BoundScreen::new(drills).push(cx);
        })
        .when(|screen| !screen.is_at_table())
        .explained("practise the named openings"),
        Binding::new(MARKERS, "markers", |screen: &mut Screen, cx| {
            screen.preferences.markers = !screen.preferences.markers;
            screen.preferences.save(cx);
        })
        .explained("show or hide the legal squares and the discs that would flip"),
        turns::import()
            .when(|screen: &Screen| !screen.mode.is_network() && !screen.is_at_table())
            .explained("open a move string, a position or a file"),
        turns::export().explained("write the game as a move string, PGN or GGF"),
    ]);
    bindings
}

/// The arrows and Enter act on the board unless something has been typed in the console.
fn keys_reach_board(OthelloScreen { console, .. }: &OthelloScreen) -> bool {
    !console.focused || console.field.is_empty() && !console.has_waiting()
}

fn type_row(screen: &mut OthelloScreen, key: Key, cx: &mut Context) {
    let square = screen.board.type_row(index_in(DIGITS, key));
    screen.run(&square.to_string(), cx);
    screen.board.ignore_next_enter();
}

fn play_at_cursor(screen: &mut OthelloScreen, cx: &mut Context) {
    if screen.board.accept_enter() {
        screen.run(&screen.board.cursor.to_string(), cx);
    }
}

fn play_again(screen: &mut OthelloScreen, cx: &mut Context) {
    if screen.board.accept_enter() {
        let Setup { levels, clock, random_moves, .. } = screen.mode.game().setup;
        conditions::start(
            screen,
            Setup { levels, clock, ..Setup::default() },
            random_moves > 0,
            cx,
        );
    }
}

fn resume(screen: &mut OthelloScreen, cx: &mut Context) {
    let endpoint = screen.mode.game().setup.endpoint.clone();
    if let Some(endpoint) = endpoint
        && let Err(error) = screen.open_connection(&endpoint, true, cx)
    {
        screen.console.say(Tone::Error, error.to_string());
    }
}
