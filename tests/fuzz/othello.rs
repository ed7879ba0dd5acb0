//! The readers of Othello's protocols: both ends of a network game, GTP and NBoard.

use std::io::{Cursor, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use clap::{Args, Command, FromArgMatches};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::cli::engine;
use super::net::{self, NetEvent, OpenGame};
use super::setup::Endpoint;
use super::view::{BoardView, Scene};
use crate::runtime::EventLoop;
use crate::session::SessionHandle;
use crate::ui::{Painter, Theme, ThemeName};

const LOOPBACK: Ipv4Addr = Ipv4Addr::LOCALHOST;

/// What a guest might send to a host.
pub fn host(sent: &[u8]) -> bool {
    let events = EventLoop::new();
    let endpoint = Endpoint::Host { port: 0, bind: Some(LOOPBACK.to_string()) };
    // A fuzzer can use up the ports for a while.
    let Ok(game) = net::open(&endpoint, None, &events.waker()) else { return false };
    let Some(Endpoint::Host { port, .. }) = game.1.game().setup.endpoint else { return false };
    TcpStream::connect((LOOPBACK, port)).is_ok_and(|peer| converse(game, &events, peer, sent))
}

/// What a host might send to a guest.
pub fn guest(sent: &[u8]) -> bool {
    let Ok(listener) = TcpListener::bind((LOOPBACK, 0)) else { return false };
    let (events, port) = (EventLoop::new(), listener.local_addr().unwrap().port());
    let endpoint = Endpoint::Guest { host: LOOPBACK.to_string(), port };
    let game = net::open(&endpoint, None, &events.waker()).unwrap();
    converse(game, &events, listener.accept().unwrap().0, sent)
}

/// Sends everything, and shows the events until our end hangs up. Says whether a board was drawn.
fn converse(game: OpenGame, events: &EventLoop, mut peer: TcpStream, sent: &[u8]) -> bool {
    let (mut connection, session) = game;
    let mut session = SessionHandle::new(session);
    let _ = peer.write_all(sent).and_then(|()| peer.shutdown(Shutdown::Write));
    peer.set_nonblocking(true).unwrap();
    // The clock stands still, so a guest never dials again.
    let (now, mut has_drawn) = (Instant::now(), false);
    loop {
        for event in connection.update(&mut session, now) {
            event.sound(connection.color());
            if let Some(note) = event.note() {
                assert!(!note.text.contains(char::is_control), "{note:?}");
            }
            if let NetEvent::Board { board, .. } = event {
                let (area, theme) = (Rect::new(0, 0, 44, 22), Theme::new(ThemeName::Dark, false));
                let (mut buffer, scene) = (Buffer::empty(area), Scene::still(&board));
                BoardView::fit(area, &theme)
                    .draw(&mut Painter::new(&mut buffer, theme, now), &scene);
                has_drawn = true;
            }
        }
        match peer.read_to_end(&mut Vec::new()) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                assert!(now.elapsed() < Duration::from_secs(30), "the link was never closed");
                events.wait(Some(Instant::now() + Duration::from_millis(1)));
            }
            _ => return has_drawn,
        }
    }
}

pub fn gtp(sent: &[u8]) -> bool {
    answers("gtp", sent.to_vec()).contains('=')
}

/// The `ping` stops a search that was asked to go very deep.
pub fn nboard(sent: &[u8]) -> bool {
    answers("nboard", [sent, b"\nping 1\n"].concat()).contains("===")
}

fn answers(protocol: &str, sent: Vec<u8>) -> String {
    let command = engine::Args::augment_args(Command::new("engine"));
    let matches = command.get_matches_from(["engine", protocol, "--level", "1"]);
    let (args, mut output) = (engine::Args::from_arg_matches(&matches).unwrap(), Vec::new());
    engine::serve(&args, 1, Cursor::new(sent), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}
