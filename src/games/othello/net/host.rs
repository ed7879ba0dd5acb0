//! The host: plays White, and runs the rules for both players.

use std::time::Instant;

use super::command::{self, NetCommand};
use super::error::{CommandError, OpenError, WAITING};
use super::listener::Listeners;
use super::lobby::{Lobby, LobbyEvent, SeatAccess};
use super::peer::{Peer, PeerEvent};
use super::wire::{Greeting, HostMessage};
use super::{Connection, GameHandle, NetEvent, OpenGame, talk};
use crate::games::othello::game::{Command, OthelloGame, PlayError, read_square, seat_of};
use crate::games::othello::setup::{Endpoint, Setup};
use crate::games::othello::{Color, messages};
use crate::runtime::Waker;
use crate::session::Session;
use crate::text::{self, Tone};

const HOST: Color = Color::White;
const GUEST: Color = Color::Black;
const OTHER_GAME: &str = "The guest of an unfinished game is waiting to carry on with it. To do \
    so, leave this game and host again with --resume, or choose it under New game.";

/// The end that listens, checks every move, and tells the guest what happened.
struct Host {
    /// `None` once a player has quit.
    lobby: Option<Lobby>,
    guest: Option<Peer>,
    /// Whether the guest has moved, after which the seat is theirs alone.
    seat_is_claimed: bool,
    wants_rematch: Option<Color>,
    /// Whether [`OTHER_GAME`] has been shown. Once is enough, however often a guest redials.
    has_offered_resume: bool,
    events: Vec<NetEvent>,
}

pub fn open(
    port: u16,
    bind: Option<&str>,
    earlier: Option<Session<OthelloGame>>,
    waker: &Waker,
) -> Result<OpenGame, OpenError> {
    let listeners = Listeners::open(port, bind, waker)?;
    let port = listeners.port();
    let endpoint = Some(Endpoint::Host { port, bind: bind.map(str::to_owned) });
    let session =
        earlier.unwrap_or_else(|| Session::new(Setup { endpoint, ..Setup::default() }, 0));
    let seat_is_claimed = !session.record().is_empty();

    let mut events = vec![NetEvent::message(Tone::Good, format!("Server started. {WAITING}"))];
    if seat_is_claimed {
        events.push(NetEvent::message(
            Tone::Plain,
            "The seat is kept for the guest of the earlier game.",
        ));
    }
    events.push(NetEvent::message(Tone::Muted, "The other player runs:"));
    let commands =
        listeners.addresses().into_iter().map(|ip| format!("  gameboard othello -c {ip} {port}"));
    events.extend(commands.map(|command| NetEvent::message(Tone::Heading, command)));

    let lobby = Some(Lobby::new(listeners, waker));
    let host = Host {
        lobby,
        guest: None,
        seat_is_claimed,
        wants_rematch: None,
        has_offered_resume: false,
        events,
    };
    Ok((Box::new(host), session))
}

impl Connection for Host {
    fn color(&self) -> Color {
        HOST
    }

    fn is_connected(&self) -> bool {
        self.guest.is_some()
    }

    fn enter(&mut self, line: &str, session: &mut GameHandle, _: Instant) {
        self.execute(HOST, text::clean(line).trim(), session);
    }

    fn update(&mut self, session: &mut GameHandle, now: Instant) -> Vec<NetEvent> {
        loop {
            self.poll_guest(session, now);
            let is_open = self.guest.is_none() && !self.seat_is_claimed;
            let secret = session.view().setup.secret.clone();
            let seat = SeatAccess { is_open, secret: secret.as_deref() };
            match self.lobby.as_mut().and_then(|lobby| lobby.poll(seat, now)) {
                Some(LobbyEvent::Admitted { peer, typed }) => self.seat_guest(peer, typed, session),
                Some(LobbyEvent::WantsOtherGame) if self.has_offered_resume => {}
                Some(LobbyEvent::WantsOtherGame) => {
                    self.has_offered_resume = true;
                    self.tell(HOST, NetEvent::message(Tone::Warning, OTHER_GAME));
                }
                None => return std::mem::take(&mut self.events),
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.guest.iter().filter_map(Peer::deadline).chain(self.lobby.as_ref()?.deadline()).min()
    }
}

impl Host {
    fn tell(&mut self, player: Color, event: NetEvent) {
        match (player, &mut self.guest) {
            (HOST, _) => self.events.push(event),
            (GUEST, Some(guest)) => guest.tell(event),
            (GUEST, None) => {}
        }
    }

    fn tell_both(&mut self, event: NetEvent) {
        self.tell(GUEST, event.clone());
        self.tell(HOST, event);
    }

    fn poll_guest(&mut self, session: &mut GameHandle, now: Instant) {
        while let Some(event) = self.guest.as_mut().and_then(|guest| guest.poll(now)) {
            match event {
                PeerEvent::Typed(line) => self.execute(GUEST, &line, session),
                PeerEvent::Greeted(greeting) => self.handle_late_greeting(&greeting, session, now),
                PeerEvent::Left => self.lose_guest(session),
            }
        }
    }

    /// The guest was seated as a bare client, and turns out to be a gameboard on a slow link.
    fn handle_late_greeting(&mut self, greeting: &Greeting, session: &GameHandle, now: Instant) {
        let secret = session.view().setup.secret.clone();
        let seat = SeatAccess { is_open: true, secret: secret.as_deref() };
        if !seat.is_wrong_for(greeting) {
            self.welcome(GUEST, session);
        } else if let (Some(lobby), Some(peer)) = (&mut self.lobby, self.guest.take()) {
            lobby.unseat(peer, now);
        }
    }

    fn seat_guest(&mut self, peer: Peer, typed: Option<String>, session: &mut GameHandle) {
        if let Some(replaced) = self.guest.replace(peer) {
            replaced.reject("Your seat was resumed from another connection.");
        }
        if !self.seat_is_claimed {
            // An earlier visitor has seen the old secret. The new one ignores `--seed`.
            let secret = Some(format!("{:016x}", rand::random::<u64>()));
            let setup = Setup { secret, ..session.view().setup.clone() };
            session.replace(Session::new(setup, 0));
        }
        for player in Color::ALL {
            self.welcome(player, session);
        }
        if let Some(line) = typed {
            self.execute(GUEST, &line, session);
        }
    }

    fn welcome(&mut self, player: Color, session: &GameHandle) {
        let OthelloGame { setup, board } = &*session.view();
        if let (GUEST, Some(guest), Some(secret)) = (player, &mut self.guest, &setup.secret) {
            guest.send(&HostMessage::Seat(secret.clone()));
        }
        self.tell(player, NetEvent::Board { board: board.clone(), moved: false });
        self.tell(player, NetEvent::Note(messages::welcome(board, player)));
    }

    fn lose_guest(&mut self, session: &GameHandle) {
        self.guest = None;
        self.wants_rematch = None;
        let message = match session.view().board.turn() {
            None => format!("{GUEST} has left the table."),
            Some(_) if self.seat_is_claimed => {
                format!("The link to {GUEST} is down. The seat is kept until they are back.")
            }
            Some(_) => format!("The guest left before moving. {WAITING}"),
        };
        self.tell(HOST, NetEvent::message(Tone::Warning, message));
    }

    /// Carries out a line from either player.
    fn execute(&mut self, player: Color, line: &str, session: &mut GameHandle) {
        if self.lobby.is_none() {
            return;
        }
        let outcome = match NetCommand::parse(line) {
            Ok(NetCommand::Blank) => Ok(()),
            Ok(NetCommand::Quit) => return self.close(player, session),
            Ok(NetCommand::Help) => {
                return command::help().for_each(|line| self.tell(player, line));
            }
            Ok(NetCommand::Hint) => self.hint(player, session),
            Ok(NetCommand::Rematch) => self.rematch(player, session),
            Ok(NetCommand::Kick) if player == HOST => self.kick(),
            Ok(NetCommand::Kick) => Err(CommandError::HostOnly),
            Ok(NetCommand::Resume(_) | NetCommand::New) => Err(CommandError::AlreadySeated),
            Ok(NetCommand::Trash) => self.talk(player, &talk::taunt()),
            Ok(NetCommand::Talk(remark)) => self.talk(player, remark),
            Ok(NetCommand::Move(typed)) => self.play(player, typed, session),
            Err(error) => Err(error),
        };
        if let Err(why) = outcome {
            self.tell(player, why.into());
        }
    }

    fn check_turn(&self, player: Color, session: &GameHandle) -> Result<(), CommandError> {
        match session.view().board.turn() {
            None => Err(CommandError::GameOver),
            Some(_) if self.guest.is_none() && !self.seat_is_claimed => {
                Err(CommandError::NoGuestYet)
            }
            Some(turn) if turn != player => Err(PlayError::NotYourTurn.into()),
            Some(_) => Ok(()),
        }
    }

    fn play(
        &mut self,
        player: Color,
        typed: &str,
        session: &mut GameHandle,
    ) -> Result<(), CommandError> {
        self.check_turn(player, session)?;
        let square = read_square(player, typed)?;
        session.join(seat_of(player)).play(&Command::Place(square))?;
        self.seat_is_claimed = true;
        let board = &session.view().board;
        self.tell_both(NetEvent::Board { board: board.clone(), moved: true });
        for viewer in Color::ALL {
            for note in messages::after_move(board, Some(viewer)) {
                self.tell(viewer, NetEvent::Note(note));
            }
        }
        if board.turn().is_none() {
            self.tell_both(NetEvent::message(
                Tone::Muted,
                "Type /rematch to play again, or /quit.",
            ));
        }
        Ok(())
    }

    fn hint(&mut self, player: Color, session: &GameHandle) -> Result<(), CommandError> {
        self.check_turn(player, session)?;
        let board = &session.view().board;
        let square = board.greediest_move().ok_or(CommandError::GameOver)?;
        self.tell(player, NetEvent::message(Tone::Good, messages::hint(&board.position, square)));
        Ok(())
    }

    fn talk(&mut self, player: Color, typed: &str) -> Result<(), CommandError> {
        self.guest.as_ref().ok_or(CommandError::NobodyToHear)?;
        self.tell_both(NetEvent::Talk(player, talk::remark(typed)?));
        Ok(())
    }

    fn rematch(&mut self, player: Color, session: &mut GameHandle) -> Result<(), CommandError> {
        if session.view().board.turn().is_some() {
            return Err(CommandError::EarlyRematch);
        }
        self.guest.as_ref().ok_or(CommandError::Absent(GUEST))?;
        if self.wants_rematch.replace(player) == Some(!player) {
            self.wants_rematch = None;
            let setup = session.view().setup.clone();
            session.replace(Session::new(setup, 0));
            for player in Color::ALL {
                self.welcome(player, session);
            }
        } else {
            self.tell(
                player,
                NetEvent::message(
                    Tone::Plain,
                    format!("Waiting for {} to accept the rematch...", !player),
                ),
            );
            self.tell(
                !player,
                NetEvent::message(
                    Tone::Good,
                    format!("{player} wants a rematch. Type /rematch to accept."),
                ),
            );
        }
        Ok(())
    }

    fn kick(&mut self) -> Result<(), CommandError> {
        if self.seat_is_claimed {
            return Err(CommandError::SeatIsClaimed(GUEST));
        }
        self.guest.take().ok_or(CommandError::NobodyToKick)?.reject("The host has sent you away.");
        self.tell(
            HOST,
            NetEvent::message(Tone::Warning, format!("The guest was sent away. {WAITING}")),
        );
        Ok(())
    }

    fn close(&mut self, quitter: Color, session: &mut GameHandle) {
        // First, so that the port is free by the time anyone hears of it.
        self.lobby = None;
        if let Some(mut guest) = self.guest.take() {
            guest.send(&HostMessage::Quit(quitter));
        }
        self.events.push(super::record_quit(quitter, session));
    }
}
