//! The dialogs that start a game.

use super::OthelloScreen;
use super::preferences::{Preferences, Strength};
use crate::games::othello::search::Level;
use crate::games::othello::setup::{Endpoint, Setup, read_level};
use crate::games::othello::{Color, net};
use crate::screen::Context;
use crate::ui::{Answers, Form};

const PLAY: &str = "Play";
const COMPUTER: &str = "against the computer";
const LOCAL: &str = "two at this keyboard";
const HOST: &str = "host a network game";
const JOIN: &str = "join a network game";
const RESUME: &str = "resume the network game";

const LEVEL: &str = "Level";
const COLOUR: &str = "Your colour";
const ADDRESS: &str = "Host";
const BIND: &str = "Listen on";
const PORT: &str = "Port";

impl OthelloScreen {
    pub(super) fn ask_for_game(&mut self, cx: &mut Context) {
        let can_resume = self.remote.is_none()
            && net::unfinished_game(self.session.record(), &cx.store).is_some();
        let kinds = [COMPUTER, LOCAL, HOST, JOIN].into_iter().chain(can_resume.then_some(RESUME));
        let form = Form::new("New game of Othello", "go").choice(PLAY, kinds, 0).note(match self.remote {
            Some(_) => "The network game will be adjourned, and can be resumed from here.",
            None => "The arrows choose the computer, two players or the network. The present game stays saved.",
        });
        let form = form
            .heading("Against the computer")
            .choice(
                LEVEL,
                1..=Level::TOP.number(),
                usize::from(self.preferences.level.0.number() - 1),
            )
            .note("From 1, for a first game, to 10, the engine's full strength.")
            .only_for(PLAY, COMPUTER)
            .choice(COLOUR, Color::ALL, self.preferences.plays_white.into())
            .note("Black moves first.")
            .only_for(PLAY, COMPUTER);
        cx.ask(form, Self::start_game);
    }

    fn start_game(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let Preferences { host, port, .. } = self.preferences.clone();
        match answers.text(PLAY) {
            HOST => {
                let form = Form::new("Host a game, as White", "host")
                    .text(PORT, &port.to_string(), "")
                    .note("You will be shown what the other player should type.")
                    .text(BIND, "", "every interface")
                    .note(
                        "One address of this machine, if the table is not for the whole network.",
                    );
                cx.ask(form, Self::host);
            }
            JOIN => {
                let form = Form::new("Join a game, as Black", "join")
                    .text(ADDRESS, &host, "a name or an IP address")
                    .note("The host's screen shows its address and its port.")
                    .text(PORT, &port.to_string(), "");
                cx.ask(form, Self::join);
            }
            RESUME => {
                let endpoint = net::unfinished_game(self.session.record(), &cx.store);
                self.sit_down(&endpoint.ok_or("Another copy has taken that game up.")?, true, cx)?;
            }
            LOCAL => self.start_local(&Setup::default()),
            _ => {
                self.preferences.level =
                    Strength(read_level(answers.text(LEVEL)).map_err(|error| error.to_string())?);
                self.preferences.plays_white = answers.switch(COLOUR);
                self.preferences.save(cx);
                self.start_local(&self.preferences.against_computer());
            }
        }
        Ok(())
    }

    fn host(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let port = Endpoint::port(answers.text(PORT)).map_err(|error| error.to_string())?;
        let bind = Some(answers.text(BIND))
            .filter(|bind| !bind.is_empty())
            .map(Endpoint::address)
            .transpose()
            .map_err(|error| error.to_string())?;
        self.sit_down(&Endpoint::Host { port, bind }, false, cx)?;
        self.preferences.port = port;
        self.preferences.save(cx);
        Ok(())
    }

    fn join(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let (host, port) = (
            Endpoint::address(answers.text(ADDRESS)).map_err(|error| error.to_string())?,
            Endpoint::port(answers.text(PORT)).map_err(|error| error.to_string())?,
        );
        self.sit_down(&Endpoint::Guest { port, host: host.clone() }, false, cx)?;
        (self.preferences.host, self.preferences.port) = (host, port);
        self.preferences.save(cx);
        Ok(())
    }
}
