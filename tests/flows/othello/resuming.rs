//! A killed process or a cut link loses nothing.

use std::io;
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::players::Kind::{Bare, Plain, Screen};
use super::players::{Match, PASSES, Player, WIPE_OUT};
use crate::support::Home;

/// Forwards connections on loopback, and can cut them.
#[derive(Default)]
struct Proxy(Arc<Mutex<Vec<TcpStream>>>);

impl Proxy {
    fn forward_to(&self, port: u16) -> u16 {
        let (listener, streams) =
            (TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap(), self.0.clone());
        let own_port = listener.local_addr().unwrap().port();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) else { continue };
                streams
                    .lock()
                    .unwrap()
                    .extend([&near, &far].map(|stream| stream.try_clone().unwrap()));
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    to.set_nodelay(true).unwrap();
                    thread::spawn(move || {
                        (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both))
                    });
                }
            }
        });
        own_port
    }

    fn cut(&self) {
        self.0.lock().unwrap().drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}

fn moves_of(record: &str) -> String {
    record.split_once("[moves]\n").unwrap().1.replace("[end]", "").replace('\n', "").to_lowercase()
}

#[test]
fn every_mishap_before_every_move_ends_in_the_same_game() {
    for moves in [WIPE_OUT, PASSES] {
        let (proxy, mut dialled) = (Proxy::default(), 0);
        let mut game = Match::through(Plain, Plain, [Home::new(), Home::new()], |port| {
            dialled = proxy.forward_to(port);
            dialled
        });
        for start in (0..moves.len()).step_by(2) {
            let back = if start == 0 { "Game started." } else { "Game resumed." };
            proxy.cut();
            game.both_see(back);
            game.black.kill();
            game.black = Player::join(Plain, &game.homes[1], dialled);
            game.both_see(back);
            game.white.kill();
            game.white = Player::host(Plain, &game.homes[0], game.port, &["--resume"]).0;
            game.both_see(back);
            game.play(&moves[start..start + 2]);
        }
        for home in &game.homes {
            // A kill before the first move can leave behind the record of an empty table.
            let saved = home.saved("othello");
            let games = saved.iter().map(|record| moves_of(record)).filter(|game| !game.is_empty());
            assert_eq!(games.collect::<Vec<_>>(), [moves]);
        }
    }
}

#[test]
fn two_screens_sharing_one_home_are_both_killed_and_meet_again() {
    let home = Home::new();
    let (mut white, port) = Player::host(Screen, &home, 0, &[]);
    let mut black = Player::join(Screen, &home, port);
    black.sees("Your move").types("d3").sees("Black's move: D3");
    white.sees("Black's move: D3").kill();
    black.sees("Waiting for White").kill();

    let mut black = Player::join(Screen, &home, port);
    black.sees("Trying to resume");
    let (mut white, _) = Player::host(Screen, &home, port, &["--resume"]);
    white.sees("Game resumed. You are the White player. It is your turn.").types("c3");
    black.sees("White's move: C3");
    assert_eq!(
        home.saved("othello").iter().map(|record| moves_of(record)).collect::<Vec<_>>(),
        ["d3c3"; 2]
    );
}

#[test]
fn a_cut_game_resumes_though_an_older_one_bears_a_later_date() {
    let mut game = Match::start(Plain, Plain);
    game.play("d3c3");
    game.white.kill();
    let (home, record) = (&game.homes[0], game.homes[0].saved("othello").pop().unwrap());
    let name = std::fs::read_to_string(home.path().join("current/othello")).unwrap();
    home.write(&format!("games/othello/{}", name.trim()), record.replace("d]\n", ""));
    let older = record.replace("secret ", "secret 0");
    home.write("games/othello/2999-01-01-120000-000000.txt", older);
    game.white = Player::host(Plain, home, game.port, &["--resume"]).0;
    game.both_see("Game resumed.");
    game.play("b3");
    assert_eq!(moves_of(&game.homes[0].saved("othello").pop().unwrap()), "d3c3b3");
}

#[test]
fn the_tab_offers_the_unfinished_game() {
    let mut game = Match::start(Screen, Plain);
    game.play("d3c3");
    game.white.kill();
    let mut terminal = game.homes[0].open(&[]);
    terminal.wait_for("Enter resume").keys("<Enter>");
    game.black.sees("Game resumed. You are the Black player. It is your turn.").types("b3");
    terminal.wait_for("Your move");
}

#[test]
fn only_the_secret_gets_the_seat() {
    let mut game = Match::start(Plain, Bare);
    let resume = game
        .black
        .lines()
        .heard
        .iter()
        .find_map(|line| Some(line[line.find("/resume ")?..].to_owned()))
        .unwrap();
    game.play("d3c3");
    game.black.types(&resume).sees("You are at the table already.").kill();
    game.white.sees("The link to Black is down.");

    let mut stranger = Player::join(Bare, &game.homes[1], game.port);
    stranger.sees("The table is full.").types("b3");
    for guess in ["/resume", "/resume 0123456789abcdef", &resume[..resume.len() - 1]] {
        stranger.types(guess).sees("That is not the secret");
    }
    stranger.sees("Too many wrong secrets.").ends_well();
    Player::join(Plain, &Home::new(), game.port).sees("The table is full.");

    game.black = Player::join(Bare, &game.homes[1], game.port);
    game.black.types(&resume).sees("Game resumed. You are the Black player. It is your turn.");
    game.play("b3");
    assert!(!game.white.lines().heard.concat().contains(&resume["/resume ".len()..]));
}

#[test]
fn hosting_without_resume_starts_a_new_game_and_keeps_the_old() {
    let mut game = Match::start(Plain, Plain);
    game.play("d3c3");
    game.white.kill();
    game.white = Player::host(Plain, &game.homes[0], game.port, &[]).0;
    game.black.sees("type /new to play the new one").types("/new");
    game.both_see("Game started.");
    game.position = gameboard::games::othello::Position::START;
    game.play("f5");
    for home in &game.homes {
        assert_eq!(
            home.saved("othello").iter().map(|record| moves_of(record)).collect::<Vec<_>>(),
            ["d3c3", "f5"]
        );
    }
}

#[test]
fn a_host_that_forgets_to_resume_does_not_seat_the_redialling_guest() {
    let mut game = Match::start(Plain, Plain);
    game.play("d3c3");
    game.white.kill();
    game.white = Player::host(Plain, &game.homes[0], game.port, &[]).0;
    game.white.sees("The guest of an unfinished game is waiting");
    game.black.sees("not your unfinished one").types("c4").sees("not your unfinished one");
    game.white.kill();
    game.white = Player::host(Plain, &game.homes[0], game.port, &["--resume"]).0;
    game.both_see("Game resumed.");
    game.play("b3");
}

#[test]
fn an_empty_game_hides_the_unfinished_one_from_neither_side() {
    for guest_restarts in [false, true] {
        let mut game = Match::start(Plain, Plain);
        game.play("d3c3");
        game.black.kill();
        game.white.kill();
        game.white = Player::host(Plain, &game.homes[0], game.port, &[]).0;
        game.black = Player::join(Plain, &game.homes[1], game.port);
        game.both_see("Game started.");
        game.white.kill();
        if guest_restarts {
            game.black.kill();
            game.black = Player::join(Plain, &game.homes[1], game.port);
        }
        game.white = Player::host(Plain, &game.homes[0], game.port, &["--resume"]).0;
        game.both_see("Game resumed.");
        game.play("b3");
        for home in &game.homes {
            let saved = home.saved("othello");
            let games = saved.iter().map(|record| moves_of(record)).filter(|game| !game.is_empty());
            assert_eq!(games.collect::<Vec<_>>(), ["d3c3b3"]);
        }
    }
}

#[test]
fn an_empty_game_does_not_hide_one_that_was_hosted_on_another_port() {
    let mut game = Match::start(Plain, Bare);
    game.play("d3c3");
    let (mut other, port) = Player::host(Plain, &game.homes[0], 0, &[]);
    let _visitor = Player::join(Bare, &game.homes[1], port);
    other.sees("Game started.").kill();
    game.white.kill();
    let (mut host, _) = Player::host(Plain, &game.homes[0], port, &["--resume"]);
    Player::join(Bare, &game.homes[1], port).sees("The table is full.");
    host.types("c4").sees("It is not your turn.");
}
