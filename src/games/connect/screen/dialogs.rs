//! The dialogs for a new game and for the options.

use super::super::rules::{GridSize, Rules};
use super::super::setup::{Colour, Player};
use super::ConnectScreen;
use super::draws::{DRAWISH, SIZES};
use super::preferences::Starter;
use crate::controller::{TurnScreen, table_plan};
use crate::screen::{Context, OnAccept, Route};
use crate::session::Seat;
use crate::ui::{Answers, FieldBuilder, Form};

#[derive(Debug, thiserror::Error)]
#[error("Green can start only when there are three players.")]
struct GreenCannotStart;

fn add_player(form: &mut Form, colour: Colour, player: Player) -> FieldBuilder<'_, Player> {
    form.add_choice(colour.name(), Player::all(), player, |player| player.name())
}

/// The answer is `None` for a friend.
fn add_seat(form: &mut Form, colour: Colour, player: Player) -> FieldBuilder<'_, Option<Player>> {
    let choices = Player::all().map(Some).chain([None]);
    form.add_choice(colour.name(), choices, Some(player), |seat| {
        seat.map_or("a friend", Player::name)
    })
}

pub fn ask_for_game(screen: &mut ConnectScreen, cx: &mut Context) {
    let rules = screen.game().setup.rules;
    let [red, yellow, green] = screen.preferences.players();
    let mut form = Form::new("New game", "start");
    let note = "A person here, the computer at one of five levels, or a friend who joins with one ssh command.";
    let red = add_seat(&mut form, Colour::Red, red).note(note).id();
    let yellow = add_seat(&mut form, Colour::Yellow, yellow).note(note).id();
    let green = add_seat(&mut form, Colour::Green, green).note(note).id();
    let count = form
        .add_choice("Players", Rules::PLAYERS, rules.players(), usize::clone)
        .note("With three, play goes Red, Yellow, Green.")
        .id();
    let length = form
        .add_choice("In a row", Rules::LENGTHS, rules.length(), usize::clone)
        .note("The length of a winning line.")
        .id();
    let unusual = Some(rules.size()).filter(|size| !SIZES.contains(size));
    let size = form
        .add_choice("Grid", unusual.into_iter().chain(SIZES), rules.size(), GridSize::clone)
        .note("Columns and rows. Longer lines and a third player need more room.")
        .id();
    let offers = DRAWISH.map(|game| {
        let (length, count, size) = (length.clone(), count.clone(), size.clone());
        let button = form.add_button(&game.offer()).note("Starts a game that someone can win.");
        let applies = move |answers: &Answers| {
            game.applies(answers.get(&length), answers.get(&count), answers.get(&size))
        };
        (game, button.shown_if(applies).id())
    });
    let first = form
        .add_choice("First move", Starter::ALL, screen.preferences.first, |starter| {
            starter.colour().map_or("in turn", Colour::name)
        })
        .note("\"In turn\" passes the first move on after each game.")
        .id();
    let players = count.clone();
    form.field(&green).shown_if(move |answers| answers.get(&players) == Colour::ALL.len());

    cx.open_form(form, move |screen: &mut ConnectScreen, answers, cx| {
        let rules = match offers.iter().find(|(_, button)| answers.get(button)) {
            Some((game, _)) => game.better_rules()?,
            None => Rules::new(answers.get(&length), answers.get(&count))?.on(answers.get(&size))?,
        };
        let first = answers.get(&first);
        if first == Starter::Green && rules.players() < Colour::ALL.len() {
            return Err(GreenCannotStart.into());
        }
        let seats = [&red, &yellow, &green].map(|seat| answers.get(seat));
        let mut preferences = screen.preferences;
        preferences.set_players(seats.map(|seat| seat.unwrap_or(Player::Human)));
        preferences.first = first;
        if seats[..rules.players()].contains(&None) {
            let setup = preferences.setup(rules);
            let is_friend = |seat: Seat| seats[setup.colour(seat.index()) as usize].is_none();
            cx.navigate(Route::Invite(table_plan::<ConnectScreen>(setup, is_friend)));
            return Ok(());
        }
        screen.preferences = preferences;
        preferences.save(cx);

        let (mut setup, last) = (preferences.setup(rules), screen.game().setup);
        if screen.preferences.take_turns() && setup.line_up() == last.line_up() {
            setup.first = last.colour(1);
        }
        screen.start(setup, cx);
        Ok(())
    });
}

pub fn add_options(screen: &ConnectScreen, form: &mut Form) -> OnAccept {
    let setup = screen.game().setup;
    let players = Vec::from_iter(setup.colours().filter(|_| !screen.is_at_table()).map(|colour| {
        let field = add_player(form, colour, setup.player(colour))
            .note("Takes over from this move. For other rules, start a new game.");
        (colour, field.id())
    }));
    let analysis = form
        .add_switch("Analysis", screen.preferences.analysis)
        .note(match screen.allows_hints() {
            true => "Says what each column leads to.",
            false => "This table allows none.",
        })
        .id();

    OnAccept::new(move |screen: &mut ConnectScreen, answers, cx| {
        let (mut setup, mut usual) = (screen.game().setup, screen.preferences.players());
        for (colour, player) in &players {
            setup.players[*colour as usize] = answers.get(player);
            usual[*colour as usize] = answers.get(player);
        }
        if setup != screen.game().setup {
            screen.preferences.set_players(usual);
            let moves = screen.game().move_string();
            screen.start_from(setup, &moves, cx)?;
        }
        screen.set_analysis(answers.get(&analysis), cx);
        Ok(())
    })
}
