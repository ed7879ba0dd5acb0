//! The dialogs that start a game.

use super::conditions::ConditionFields;
use super::preferences::StoredLevel;
use super::{OthelloScreen, table};
use crate::games::othello::search::Level;
use crate::games::othello::setup::{Endpoint, Setup};
use crate::games::othello::{Color, net};
use crate::screen::Context;
use crate::ui::{Answers, Form};

#[derive(Clone, Copy, PartialEq, Eq)]
enum GameKind {
    AgainstComputer,
    TwoPlayers,
    Friends,
    Host,
    Join,
    Resume,
}

impl GameKind {
    const NEW: [Self; 5] =
        [Self::AgainstComputer, Self::TwoPlayers, Self::Friends, Self::Host, Self::Join];

    fn name(self) -> &'static str {
        match self {
            Self::AgainstComputer => "against the computer",
            Self::TwoPlayers => "two at this keyboard",
            Self::Friends => "a friend, who joins by ssh",
            Self::Host => "host a network game",
            Self::Join => "join a network game",
            Self::Resume => "resume the network game",
        }
    }

    fn note(self) -> &'static str {
        match self {
            Self::AgainstComputer => {
                "The arrows choose the computer, two players, a friend or the network. The present game stays saved."
            }
            Self::TwoPlayers => "Two people take turns here.",
            Self::Friends => "Your friend needs only the ssh command that you will be shown.",
            Self::Host => "You play White. The other player joins from their own gameboard.",
            Self::Join => "You play Black, in a game that another gameboard hosts.",
            Self::Resume => "Carries on with the network game that was left unfinished.",
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("Another copy has taken that game up.")]
struct ResumedElsewhere;

pub fn ask_for_game(screen: &mut OthelloScreen, cx: &mut Context) {
    let is_network = screen.mode.is_network();
    let can_resume = !is_network && unfinished_game(screen, cx).is_some();
    let kinds = GameKind::NEW.into_iter().chain(can_resume.then_some(GameKind::Resume));
    let notes = kinds.clone().map(|kind| match is_network {
        true => "The network game will be adjourned, and can be resumed from here.",
        false => kind.note(),
    });
    let mut form = Form::new("New game of Othello", "go");
    let kind = form
        .add_choice("Play", kinds, GameKind::AgainstComputer, |kind| kind.name())
        .notes(notes)
        .id();
    let chosen = kind.clone();
    let is_against_computer =
        move |answers: &Answers| answers.get(&chosen) == GameKind::AgainstComputer;
    let levels = (1..=Level::TOP.number()).filter_map(Level::new);
    let level = form
        .add_choice("Level", levels, screen.preferences.level.0, |level| level.number())
        .note("From 1, for a first game, to 10, the engine's full strength.")
        .shown_if(is_against_computer.clone())
        .id();
    let color = form
        .add_choice("Your colour", Color::ALL, screen.preferences.color(), Color::clone)
        .note("Black moves first.")
        .shown_if(is_against_computer)
        .id();
    let chosen = kind.clone();
    let conditions = ConditionFields::add(&mut form, screen, move |answers| {
        matches!(answers.get(&chosen), GameKind::AgainstComputer | GameKind::TwoPlayers)
    });

    cx.open_form(form, move |screen: &mut OthelloScreen, answers, cx| {
        match answers.get(&kind) {
            GameKind::AgainstComputer => {
                screen.preferences.level = StoredLevel(answers.get(&level));
                screen.preferences.plays_white = answers.get(&color) == Color::White;
                conditions.start(screen, screen.preferences.against_computer(), answers, cx);
            }
            GameKind::TwoPlayers => conditions.start(screen, Setup::default(), answers, cx),
            GameKind::Friends => table::ask_who_plays(screen, cx),
            GameKind::Host => ask_where_to_host(screen, cx),
            GameKind::Join => ask_where_to_join(screen, cx),
            GameKind::Resume => {
                let endpoint = unfinished_game(screen, cx).ok_or(ResumedElsewhere)?;
                screen.open_connection(&endpoint, true, cx)?;
            }
        }
        Ok(())
    });
}

fn unfinished_game(screen: &OthelloScreen, cx: &Context) -> Option<Endpoint> {
    net::unfinished_game(&screen.mode.record(), &cx.store)
}

fn ask_where_to_host(screen: &OthelloScreen, cx: &mut Context) {
    let mut form = Form::new("Host a game, as White", "host");
    let port = form
        .add_text("Port", &screen.preferences.port.to_string(), "")
        .note("You will be shown what the other player should type.")
        .id();
    let bind = form
        .add_text("Listen on", "", "every interface")
        .note("One address of this machine, if the table is not for the whole network.")
        .id();
    cx.open_form(form, move |screen: &mut OthelloScreen, answers, cx| {
        let port = Endpoint::port(&answers.get(&port))?;
        let bind = answers.get(&bind);
        let bind = if bind.is_empty() { None } else { Some(Endpoint::address(&bind)?) };
        screen.open_connection(&Endpoint::Host { port, bind }, false, cx)?;
        screen.preferences.port = port;
        screen.preferences.save(cx);
        Ok(())
    });
}

fn ask_where_to_join(screen: &OthelloScreen, cx: &mut Context) {
    let mut form = Form::new("Join a game, as Black", "join");
    let host = form
        .add_text("Host", &screen.preferences.host, "a name or an IP address")
        .note("The host's screen shows its address and its port.")
        .id();
    let port = form.add_text("Port", &screen.preferences.port.to_string(), "").id();
    cx.open_form(form, move |screen: &mut OthelloScreen, answers, cx| {
        let host = Endpoint::address(&answers.get(&host))?;
        let port = Endpoint::port(&answers.get(&port))?;
        screen.open_connection(&Endpoint::Guest { port, host: host.clone() }, false, cx)?;
        screen.preferences.host = host;
        screen.preferences.port = port;
        screen.preferences.save(cx);
        Ok(())
    });
}
