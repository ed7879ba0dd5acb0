//! What takes seconds on a real clock. `tests/flows/othello/` has the rest.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use proptest::prelude::*;

use super::wire::Message;
use super::*;
use crate::runtime::EventLoop;

/// One end of a game, on a clock that stands still until the test moves it.
struct End {
    sitting: Sitting,
    events: EventLoop,
    now: Instant,
}

impl End {
    fn open(endpoint: &Endpoint) -> Self {
        let events = EventLoop::new();
        Self {
            sitting: open(endpoint, None, &events.waker()).unwrap(),
            events,
            now: Instant::now(),
        }
    }

    fn host(bind: &str) -> (Self, u16) {
        let host = Self::open(&Endpoint::Host { port: 0, bind: Some(bind.to_owned()) });
        let Some(Endpoint::Host { port, .. }) = host.sitting.1.game().setup.endpoint else {
            unreachable!()
        };
        (host, port)
    }

    fn said(&mut self, text: &str) -> bool {
        let news = self.sitting.0.update(&mut self.sitting.1, self.now);
        news.iter().filter_map(News::note).any(|note| note.text.contains(text))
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
            self.now = self.sitting.0.deadline().unwrap();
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
    let secret = host.sitting.1.game().setup.secret.clone().unwrap();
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
    assert_eq!(host.sitting.0.deadline(), None);
    let heard = speak(port, "let me in\n");
    while host.sitting.0.deadline() != Some(host.now + Duration::from_secs(30)) {
        assert!(host.events.wait(Some(Instant::now() + Duration::from_secs(60))));
        host.said("");
    }
    host.now += Duration::from_secs(30);
    host.said("");
    assert_eq!(heard.last().unwrap(), "The table is full, and the time to resume is up.");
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
        let mut board = Board::default();
        for choice in choices {
            let mut moves = board.position.legal_moves();
            let Some(square) = moves.nth(choice % moves.len().max(1)) else { break };
            board.play(square).unwrap();
            let message = Message::News(News::Board { board: board.clone(), moved: true });
            prop_assert!(message.encode().len() <= link::MAX_LINE_BYTES);
            prop_assert_eq!(Message::decode(&message.encode()), Some(message));
        }
    }
}
