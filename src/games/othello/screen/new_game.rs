//! The dialogs that start a game.

use serde::{Deserialize, Serialize};

use super::OthelloScreen;
use crate::app::Context;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::net;
use crate::games::othello::setup::Endpoint;
use crate::session::Game;
use crate::ui::{Answers, Form};

const PLAY: &str = "Play";
const LOCAL: &str = "two at this keyboard";
const HOST: &str = "host a network game";
const JOIN: &str = "join a network game";
const RESUME: &str = "resume the network game";

const ADDRESS: &str = "Host";
const BIND: &str = "Listen on";
const PORT: &str = "Port";

/// What the network dialogs offer, which is what was last typed in them.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Remembered {
    host: String,
    port: u16,
}

impl Default for Remembered {
    fn default() -> Self {
        Self { host: String::new(), port: 12300 }
    }
}

impl OthelloScreen {
    pub(super) fn ask_for_game(&mut self, cx: &mut Context) {
        let can_resume =
            self.remote.is_none() && net::unfinished_game(&self.session, &cx.store).is_some();
        let kinds = [LOCAL, HOST, JOIN].into_iter().chain(can_resume.then_some(RESUME));
        let form = Form::new("New game of Othello", "go").choice(PLAY, kinds, 0).note(match self.remote {
            Some(_) => "The network game will be adjourned, and can be resumed from here.",
            None => "The arrows choose between this keyboard and the network. The present game stays saved.",
        });
        cx.ask(form, Self::start_game);
    }

    fn start_game(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let Remembered { host, port } = cx.settings.get(OthelloGame::ID);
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
                let endpoint = net::unfinished_game(&self.session, &cx.store);
                self.sit_down(&endpoint.ok_or("Another copy has taken that game up.")?, true, cx)?;
            }
            _ => self.start_local(),
        }
        Ok(())
    }

    fn host(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let port = Endpoint::port(answers.text(PORT))?;
        let bind = Some(answers.text(BIND))
            .filter(|bind| !bind.is_empty())
            .map(Endpoint::address)
            .transpose()?;
        self.sit_down(&Endpoint::Host { port, bind }, false, cx)?;
        let remembered = Remembered { port, ..cx.settings.get(OthelloGame::ID) };
        cx.settings.set(OthelloGame::ID, &remembered);
        Ok(())
    }

    fn join(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let (host, port) =
            (Endpoint::address(answers.text(ADDRESS))?, Endpoint::port(answers.text(PORT))?);
        self.sit_down(&Endpoint::Guest { port, host: host.clone() }, false, cx)?;
        cx.settings.set(OthelloGame::ID, &Remembered { host, port });
        Ok(())
    }
}
