//! The host: plays White, and runs the rules for both players.

use std::time::Instant;

use super::listener::Listener;
use super::lobby::{Action, Admitted, Lobby, Peer, Seat};
use super::wire::Message;
use super::{News, Sitting, Table, talk};
use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::{Endpoint, Setup};
use crate::games::othello::{Color, messages};
use crate::runtime::Waker;
use crate::session::{Session, Tone, text, words};

const HOST: Color = Color::White;
const GUEST: Color = Color::Black;
const WAITING: &str = "Waiting for another player to connect...";

type Game = Session<OthelloGame>;

struct Host {
    /// `None` once the table has closed.
    lobby: Option<Lobby>,
    guest: Option<Peer>,
    /// Whether the guest has moved, after which the seat is theirs alone.
    seat_is_claimed: bool,
    wants_rematch: Option<Color>,
    news: Vec<News>,
}

pub fn open(
    port: u16,
    bind: Option<&str>,
    earlier: Option<Game>,
    waker: &Waker,
) -> Result<Sitting, String> {
    let listener = Listener::open(port, bind, waker)?;
    let port = listener.port();
    let endpoint = Some(Endpoint::Host { port, bind: bind.map(str::to_owned) });
    let session = earlier
        .unwrap_or_else(|| OthelloGame::session(&Setup { endpoint, ..Setup::default() }, &[]));
    let seat_is_claimed = !session.record().is_empty();

    let mut news = vec![News::say(Tone::Good, format!("Server started. {WAITING}"))];
    if seat_is_claimed {
        news.push(News::say(Tone::Plain, "The seat is kept for the guest of the earlier game."));
    }
    news.push(News::say(Tone::Muted, "The other player runs:"));
    let commands =
        listener.addresses().into_iter().map(|ip| format!("  gameboard othello -c {ip} {port}"));
    news.extend(commands.map(|command| News::say(Tone::Heading, command)));

    let lobby = Some(Lobby::new(listener, waker));
    Ok((Box::new(Host { lobby, guest: None, seat_is_claimed, wants_rematch: None, news }), session))
}

impl Table for Host {
    fn color(&self) -> Color {
        HOST
    }

    fn is_connected(&self) -> bool {
        self.guest.is_some()
    }

    fn enter(&mut self, line: &str, session: &mut Game, _: Instant) {
        self.obey(HOST, text::clean(line).trim(), session);
    }

    fn update(&mut self, session: &mut Game, now: Instant) -> Vec<News> {
        loop {
            self.hear_guest(session, now);
            let is_open = self.guest.is_none() && !self.seat_is_claimed;
            let seat = Seat { is_open, secret: session.game().setup.secret.as_deref() };
            match self.lobby.as_mut().and_then(|lobby| lobby.admit(seat, now)) {
                Some(admitted) => self.seat(admitted, session),
                None => return std::mem::take(&mut self.news),
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.guest.iter().filter_map(Peer::deadline).chain(self.lobby.as_ref()?.deadline()).min()
    }
}

impl Host {
    fn tell(&mut self, player: Color, news: News) {
        match (player, &mut self.guest) {
            (HOST, _) => self.news.push(news),
            (GUEST, Some(guest)) => guest.tell(news),
            (GUEST, None) => {}
        }
    }

    fn tell_both(&mut self, news: News) {
        self.tell(GUEST, news.clone());
        self.tell(HOST, news);
    }

    fn hear_guest(&mut self, session: &mut Game, now: Instant) {
        while let Some(action) = self.guest.as_mut().and_then(|guest| guest.poll(now)) {
            match action {
                Action::Typed(line) => self.obey(GUEST, &line, session),
                // A slow greeting, from a gameboard that was seated as a bare client.
                Action::Greeted(_) => self.welcome(GUEST, session),
                Action::Left => self.lose_guest(session),
            }
        }
    }

    fn seat(&mut self, Admitted { peer, typed }: Admitted, session: &mut Game) {
        if let Some(replaced) = self.guest.replace(peer) {
            replaced.send_away("Your seat was resumed from another connection.");
        }
        if !self.seat_is_claimed {
            // An earlier visitor has seen the old secret. The new one owes nothing to `--seed`.
            let secret = Some(format!("{:016x}", rand::random::<u64>()));
            *session = OthelloGame::session(&Setup { secret, ..session.game().setup.clone() }, &[]);
        }
        Color::ALL.into_iter().for_each(|player| self.welcome(player, session));
        typed.inspect(|line| self.obey(GUEST, line, session));
    }

    fn welcome(&mut self, player: Color, session: &Game) {
        let OthelloGame { setup, board } = session.game();
        if let (GUEST, Some(guest), Some(secret)) = (player, &mut self.guest, &setup.secret) {
            guest.send(&Message::Seat(secret.clone()));
        }
        self.tell(player, News::Board { board: board.clone(), moved: false });
        self.tell(player, News::Note(messages::welcome(board, player)));
    }

    fn lose_guest(&mut self, session: &Game) {
        (self.guest, self.wants_rematch) = (None, None);
        let message = match session.game().board.turn() {
            None => format!("{GUEST} has left the table."),
            Some(_) if self.seat_is_claimed => {
                format!("The link to {GUEST} is down. The seat is kept until they are back.")
            }
            Some(_) => format!("The guest left before moving. {WAITING}"),
        };
        self.tell(HOST, News::say(Tone::Warning, message));
    }

    /// Carries out a line from either player.
    fn obey(&mut self, player: Color, line: &str, session: &mut Game) {
        let lower_case = line.to_lowercase();
        let outcome = match words::split_first(&lower_case) {
            _ if self.lobby.is_none() => Ok(()),
            ("", _) => Ok(()),
            ("/quit", "") => return self.close(player, session),
            ("/hint", "") => self.hint(player, session),
            ("/best", "") => Err("In a network game, /hint is the only help.".to_owned()),
            ("/rematch", "") => self.rematch(player, session),
            ("/kick", "") if player == HOST => self.kick(),
            // Never talk, which would give the secret away.
            ("/resume", _) => Err("You are at the table already.".to_owned()),
            ("/trash", "") => self.talk(player, &talk::taunt()),
            _ => match line.strip_prefix('/') {
                Some(remark) => self.talk(player, remark),
                None => self.play(player, line, session),
            },
        };
        if let Err(why) = outcome {
            self.tell(player, News::Refused(why));
        }
    }

    fn check_turn(&self, player: Color, session: &Game) -> Result<(), String> {
        match session.game().board.turn() {
            None => Err(format!("{} Type /rematch or /quit.", messages::OVER)),
            Some(_) if self.guest.is_none() && !self.seat_is_claimed => Err(WAITING.to_owned()),
            Some(turn) if turn != player => Err(messages::NOT_YOUR_TURN.to_owned()),
            Some(_) => Ok(()),
        }
    }

    fn play(&mut self, player: Color, typed: &str, session: &mut Game) -> Result<(), String> {
        self.check_turn(player, session)?;
        session.play(&messages::read_square(player, typed)?.to_string())?;
        self.seat_is_claimed = true;
        let board = &session.game().board;
        self.tell_both(News::Board { board: board.clone(), moved: true });
        for viewer in Color::ALL {
            messages::after_move(board, Some(viewer))
                .into_iter()
                .for_each(|note| self.tell(viewer, News::Note(note)));
        }
        if board.turn().is_none() {
            self.tell_both(News::say(Tone::Muted, "Type /rematch to play again, or /quit."));
        }
        Ok(())
    }

    fn hint(&mut self, player: Color, session: &Game) -> Result<(), String> {
        self.check_turn(player, session)?;
        let board = &session.game().board;
        let square = board.greediest_move().ok_or(messages::OVER)?;
        self.tell(player, News::say(Tone::Good, messages::hint(&board.position, square)));
        Ok(())
    }

    fn talk(&mut self, player: Color, typed: &str) -> Result<(), String> {
        self.guest.as_ref().ok_or("Nobody is there to hear it.")?;
        self.tell_both(News::Talk(player, talk::remark(typed)?));
        Ok(())
    }

    fn rematch(&mut self, player: Color, session: &mut Game) -> Result<(), String> {
        if session.game().board.turn().is_some() {
            return Err("A rematch has to wait until this game is over.".to_owned());
        }
        self.guest.as_ref().ok_or_else(|| format!("{GUEST} is not at the table."))?;
        if self.wants_rematch.replace(player) == Some(!player) {
            self.wants_rematch = None;
            *session = OthelloGame::session(&session.game().setup, &[]);
            Color::ALL.into_iter().for_each(|player| self.welcome(player, session));
        } else {
            self.tell(
                player,
                News::say(Tone::Plain, format!("Waiting for {} to accept the rematch...", !player)),
            );
            self.tell(
                !player,
                News::say(
                    Tone::Good,
                    format!("{player} wants a rematch. Type /rematch to accept."),
                ),
            );
        }
        Ok(())
    }

    fn kick(&mut self) -> Result<(), String> {
        if self.seat_is_claimed {
            return Err(format!("{GUEST} has moved, so the seat is theirs. /quit ends the game."));
        }
        self.guest
            .take()
            .ok_or("Nobody is at the table.")?
            .send_away("The host has sent you away.");
        self.tell(HOST, News::say(Tone::Warning, format!("The guest was sent away. {WAITING}")));
        Ok(())
    }

    fn close(&mut self, quitter: Color, session: &mut Game) {
        // First, so that the port is free by the time anyone hears of it.
        self.lobby = None;
        if let Some(mut guest) = self.guest.take() {
            guest.send(&Message::Quit(quitter));
        }
        self.news.push(super::record_quit(quitter, session));
    }
}
