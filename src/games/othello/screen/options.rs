//! Othello's part of the options dialog.

use super::OthelloScreen;
use super::preferences::StoredLevel;
use crate::controller::TurnScreen;
use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::search::Level;
use crate::games::othello::setup::Setup;
use crate::screen::{Context, OnAccept};
use crate::session::Session;
use crate::ui::{Answers, FieldId, Form};

pub fn add(screen: &OthelloScreen, form: &mut Form) -> OnAccept {
    let players = (screen.mode.is_local() && !screen.is_at_table()).then(|| {
        Color::ALL.map(|color| add_player(form, color, screen.mode.game().setup.level(color)))
    });
    let preferences = &screen.preferences;
    let plays = |wanted: fn(Level) -> bool| {
        let players = players.clone();
        move |answers: &Answers| {
            let is_wanted = |player| answers.get::<Option<Level>>(player).is_some_and(wanted);
            players.as_ref().is_none_or(|players| players.iter().any(is_wanted))
        }
    };
    let move_time = form
        .add_choice("Move time", preferences.move_times(), preferences.move_time_ms, |time| {
            format!("{} s", f64::from(time.get()) / 1e3)
        })
        .note("The longest that the computer may think without a clock. Level 10 uses it all.")
        .shown_if(plays(|_| true))
        .id();
    let analysis = form
        .add_switch("Analysis", preferences.analysis)
        .note(
            "A value on every legal square, except in network games and at a table without hints.",
        )
        .id();
    let markers = form
        .add_switch("Markers", preferences.markers)
        .note("Marks the legal squares, and the discs that a move would flip.")
        .id();
    let book = form
        .add_switch("Opening book", preferences.book)
        .note("Level 10 plays its first moves from a book, without thinking.")
        .shown_if(plays(|level| level == Level::TOP))
        .id();

    OnAccept::new(move |screen: &mut OthelloScreen, answers, cx| {
        screen.preferences.move_time_ms = answers.get(&move_time);
        screen.preferences.analysis = answers.get(&analysis);
        screen.preferences.markers = answers.get(&markers);
        screen.preferences.book = answers.get(&book);
        let settings = screen.preferences.search_settings();
        if let Some(controller) = screen.controller_mut() {
            controller.settings = settings;
        }
        if let Some(players) = &players {
            change_players(screen, players.each_ref().map(|player| answers.get(player)), cx);
        }
        screen.preferences.save(cx);
        Ok(())
    })
}

/// The answer is `None` for a person.
fn add_player(form: &mut Form, color: Color, present: Option<Level>) -> FieldId<Option<Level>> {
    let players = (0..=Level::TOP.number()).map(Level::new);
    form.add_choice(&color.to_string(), players, present, |player| match player {
        Some(level) => format!("level {}", level.number()),
        None => "a person".to_owned(),
    })
    .note("A person, or the computer. It takes over from this move.")
    .id()
}

fn change_players(screen: &mut OthelloScreen, levels: [Option<Level>; 2], cx: &mut Context) {
    let OthelloGame { setup, board } = screen.mode.game().clone();
    if levels == setup.levels {
        return;
    }
    let setup = Setup { levels, is_practice: board.last_move().is_some(), ..setup };
    if let Some((color, level)) = setup.challenge() {
        screen.preferences.level = StoredLevel(level);
        screen.preferences.plays_white = color == Color::White;
    }
    // The record is copied, since it alone holds the times of the moves.
    let record = screen.mode.record().fork_with_setup(&setup.to_string());
    if let Ok(session) = Session::resume(record, 0) {
        screen.play_locally(session, cx);
    }
}
