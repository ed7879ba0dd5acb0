//! What takes seconds on a real clock. `tests/flows/othello/` has the rest.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use proptest::prelude::*;

use super::command::NetCommand;
use super::error::CommandError;
use super::wire::HostMessage;
use super::*;
use crate::runtime::EventLoop;

/// One end of a game, on a clock that stands still until the test moves it.
struct End {
    connection: Box<dyn Connection>,
    session: GameHandle,
    events: EventLoop,
    now: Instant,
}

impl End {
    fn open(endpoint: &Endpoint) -> Self {
        let events = EventLoop::new();
        let (connection, session) = open(endpoint, None, &events.waker()).unwrap();
        Self { connection, session: SessionHandle::new(session), events, now: Instant::now() }
    }

    fn host(bind: &str) -> (Self, u16) {
        let host = Self::open(&Endpoint::Host { port: 0, bind: Some(bind.to_owned()) });
        let Some(Endpoint::Host { port, .. }) = host.session.view().setup.endpoint else {
            unreachable!()
        };
        (host, port)
    }

    fn said(&mut self, text: &str) -> bool {
        let events = self.connection.update(&mut self.session, self.now);
        events.iter().filter_map(NetEvent::note).any(|note| note.text.contains(text))
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        while !self.said(text) {
            assert!(
                self.events.wait(Some(Instant::now() + Duration::from_secs(60))),
                "never heard {text:?}"
            );
        }
    }

    /// Goes from deadline to deadline until `text` is said, and returns how long that took.
    fn time_until(&mut self, text: &str) -> Duration {
        let start = self.now;
        while !self.said(text) {
            self.now = self.connection.deadline().unwrap();
        }
        self.now - start
    }
}

fn speak(port: u16, lines: &str) -> impl Iterator<Item = String> + use<> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    stream.write_all(lines.as_bytes()).unwrap();
    BufReader::new(stream).lines().map_while(Result::ok)
}

#[test]
fn the_wire_is_as_documented_and_silence_is_noticed_by_the_host() {
    let (mut host, port) = End::host("localhost");
    let heard = speak(port, "gameboard othello 1\nsomething new\ntype /hi\ntype z\ntype d3\n");
    host.wait_for("Black's move");
    assert_eq!(host.time_until("The link to Black is down.").as_secs(), 12);
    let secret = host.session.view().setup.secret.clone().unwrap();
    insta::assert_snapshot!(heard.collect::<Vec<_>>().join("\n").replace(&secret, "SECRET"));
}

#[test]
fn the_engine_is_not_to_be_had_and_asking_for_it_is_not_table_talk() {
    let (mut host, port) = End::host("127.0.0.1");
    let mut heard = speak(port, "/best\nd3\n");
    host.wait_for("Black's move");
    let answer = heard.find(|line| line.contains("only help") || line.contains("says"));
    assert_eq!(answer.unwrap(), "In a network game, /hint is the only help.");
}

#[test]
fn silence_is_noticed_by_the_guest() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut guest = End::open(&Endpoint::Guest {
        host: "127.0.0.1".into(),
        port: listener.local_addr().unwrap().port(),
    });
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(b"plain text\ngameboard othello 1\nseat s\nnote ready\n").unwrap();
    guest.wait_for("ready");
    assert_eq!(guest.time_until("The link to the host is down.").as_secs(), 12);
}

#[test]
fn a_newcomer_has_thirty_seconds() {
    let (mut host, port) = End::host("127.0.0.1");
    let _guest = speak(port, "d3\n");
    host.wait_for("Black's move");
    assert_eq!(host.connection.deadline(), None);
    let heard = speak(port, "let me in\n");
    while host.connection.deadline() != Some(host.now + Duration::from_secs(30)) {
        assert!(host.events.wait(Some(Instant::now() + Duration::from_secs(60))));
        host.said("");
    }
    host.now += Duration::from_secs(30);
    host.said("");
    assert_eq!(heard.last().unwrap(), "The table is full, and the time to resume is up.");
}

#[test]
fn one_update_accepts_every_queued_connection() {
    let (mut host, port) = End::host("127.0.0.1");
    let connect = |_| TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    let silent: Vec<_> = (0..100).map(connect).collect();
    // The screen's loop also takes all the wake-ups before it updates.
    for _ in &silent {
        assert!(host.events.wait(Some(Instant::now() + Duration::from_secs(60))));
    }
    host.said("");
    let last_rejected = &silent[100 - 16 - 1];
    last_rejected.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let heard = BufReader::new(last_rejected).lines().next();
    assert_eq!(heard.unwrap().unwrap(), "The table is full.");
}

#[test]
fn a_guest_of_another_game_is_seated_only_when_it_asks_even_if_its_greeting_is_late() {
    for is_late in [false, true] {
        let (mut host, port) = End::host("127.0.0.1");
        let mut guest = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        if is_late {
            assert!(host.events.wait(Some(Instant::now() + Duration::from_secs(60))));
            host.time_until("Game started.");
        }
        guest.write_all(b"gameboard othello 1 0123\n").unwrap();
        host.wait_for("The guest of an unfinished game is waiting");
        assert!(!host.connection.is_connected());
        guest.write_all(b"type d3\ntype /new\ntype f5\n").unwrap();
        host.wait_for("Black's move: F5");
    }
}

#[test]
fn a_typo_is_not_talk_and_a_greeting_is_not_a_typo() {
    for (typed, meant) in [
        ("/hlep", "/help"),
        ("/HNIT", "/hint"),
        ("/remach", "/rematch"),
        ("/exit", "/quit"),
        ("//quit", "/quit"),
        ("/resum 5f0c1e9ab27d4463", "/resume"),
    ] {
        assert_eq!(NetCommand::parse(typed), Err(CommandError::Mistyped(meant)));
    }
    for typed in ["/help", "/?", "HELP", "/help kick"] {
        assert_eq!(NetCommand::parse(typed), Ok(NetCommand::Help));
    }
    for typed in ["/hello", "/hi", "/now", "/test", "/ hlep", "/help me", "/quit stalling"] {
        assert_eq!(NetCommand::parse(typed), Ok(NetCommand::Talk(&typed[1..])));
    }
}

#[test]
fn ipv6_is_taken_where_the_machine_has_it() {
    let endpoint = Endpoint::Host { port: 0, bind: Some(Endpoint::address("[::1]").unwrap()) };
    let opened = open(&endpoint, None, &EventLoop::new().waker());
    assert_eq!(opened.is_ok(), TcpListener::bind("[::1]:0").is_ok());
}

#[test]
fn the_taunts_differ_and_fit() {
    let distinct: std::collections::HashSet<_> =
        talk::TAUNTS.iter().map(|taunt| talk::remark(taunt).unwrap()).collect();
    assert!(distinct.len() >= 20);
}

proptest! {
    #![proptest_config(crate::testing::seeded(30))]

    #[test]
    fn every_board_of_a_game_crosses_the_wire_whole(choices in any::<[usize; 60]>()) {
        let mut board = GameState::default();
        for choice in choices {
            let mut moves = board.position.legal_moves();
            let Some(square) = moves.nth(choice % moves.len().max(1)) else { break };
            board.play(square).unwrap();
            let message = HostMessage::Event(NetEvent::Board { board: board.clone(), moved: true });
            prop_assert!(message.encode().len() <= link::MAX_LINE_BYTES);
            prop_assert_eq!(HostMessage::decode(&message.encode()), Some(message));
        }
    }
}
