//! Both ends of the protocol, without a process.

#[cfg(feature = "warlight-logs")]
mod recorded;

use std::sync::Arc;

use rand::SeedableRng;

use super::Bot;
use super::answer::{Numbering, Phase, write_moves};
use super::message::{Message, Move};
use super::reports::Reports;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::map::{Draft, Strictness};
use crate::games::warzone::rules::{PlayerId, Rules, Sight, StartCounts, War};
use crate::session::Dice;

const GAME: &str = include_str!("../../../../tests/fuzz/seeds/bot/game.txt");

fn answers(bot: &mut Bot, lines: &str) -> Vec<String> {
    let responses = lines.lines().map(|line| bot.respond(line));
    let checked = responses.inspect(|response| assert_eq!(response.error, None));
    checked.filter_map(|response| response.answer).collect()
}

fn world(seed: u64) -> (War, Numbering, Dice) {
    let draft: Draft = include_str!("../../../../maps/world.map").parse().unwrap();
    let (map, mut dice) =
        (draft.validate(Strictness::Strict).unwrap().0, Dice::seed_from_u64(seed));
    let counts = StartCounts::new(&Rules::WARLIGHT, &map, 2).unwrap();
    let numbering = Numbering::new(&map, 1..);
    let Ok(war) = War::start(Arc::new(map), Rules::WARLIGHT, counts, &mut dice);
    (war, numbering, dice)
}

#[test]
fn every_line_is_written_as_it_was_read() {
    for line in GAME.lines() {
        assert_eq!(line.parse::<Message>().unwrap().to_string(), line);
    }
}

#[test]
fn the_bot_remembers_what_is_out_of_sight() {
    let mut bot = Bot::new(Strategy::Aggressive, 1);
    assert_eq!(answers(&mut bot, GAME).len(), 5);
    let known = |bot: &Bot| {
        let view = bot.view().unwrap();
        let board = view.board();
        let describe = |id| {
            let owner = board.owner(id).map_or("-", |owner| ["own", "other"][owner.index()]);
            let fog = if view.sight(id) == Sight::Hidden { "?" } else { "" };
            format!("{owner}{}{fog}", board.armies(id))
        };
        Vec::from_iter(board.map().territories().map(describe)).join(" ")
    };
    assert_eq!(known(&bot), "other2? other1? other4 own2 own1 -2 -6?");
    let view = bot.view().unwrap();
    assert_eq!(view.memory.deployed(view.opponents().next().unwrap(), 1), 2);

    let falls = "update_map 50 player2 1 40 player1 9 60 neutral 2\n\
                 update_map 60 player2 1 50 player1 3 70 neutral 6";
    answers(&mut bot, falls);
    assert_eq!(known(&bot), "other2? other1? other4? other9? other3 own1 -6");
}

#[test]
fn a_faulty_request_is_still_answered() {
    for (line, answer, cause) in [
        ("go place_armies soon", Some("No moves"), "found \"soon\"; expected a time"),
        ("go place_armies 100", Some("No moves"), "the map cannot be played"),
        ("pick_starting_region 100", Some("No moves"), "a region is missing"),
        ("update_map 1 player1", None, "a number of armies is missing"),
        ("hello", None, "\"hello\" is not a line"),
    ] {
        let response = Bot::new(Bot::STRONGEST, 1).respond(line);
        assert_eq!(response.answer.as_deref(), answer);
        assert!(response.error.unwrap().to_string().contains(cause), "{line}");
    }
}

/// The bot is told only what the referee reports, and must arrive at the referee's view.
#[test]
fn the_bot_sees_what_its_seat_sees_and_gives_valid_orders() {
    let (mut war, numbering, mut dice) = world(3);
    let player = PlayerId::all(2).next().unwrap();
    let mut bot = Bot::new(Strategy::Aggressive, 1);
    let tell = |bot: &mut Bot, messages: Vec<Message>| {
        answers(bot, &Vec::from_iter(messages.iter().map(Message::to_string)).join("\n"))
    };
    tell(&mut bot, Reports { war: &war, numbering: &numbering, player }.setup(60));
    war.play_orders(&mut dice, |_, _| Vec::new());
    let mut seen_orders = 0;
    while !war.is_decided() && war.turn() < 15 {
        let Ok(()) = war.next_turn(&mut dice, |_, _| ());
        let reports = Reports { war: &war, numbering: &numbering, player };
        tell(&mut bot, reports.round());
        let lines =
            tell(&mut bot, vec![Message::GoPlace { time: 9 }, Message::GoAttack { time: 9 }]);
        let (truth, told) = (war.view(player), bot.view().unwrap());
        assert_eq!((told.turn, told.pool), (truth.turn, truth.pool));
        assert_eq!(told.seen_orders(), truth.seen_orders());
        seen_orders += told.seen_orders().len();
        for id in truth.board.map().territories() {
            assert_eq!(told.sight(id), truth.sight(id));
            if truth.sight(id) == Sight::Full {
                assert_eq!(told.board.occupant(id), truth.board.occupant(id));
            }
        }
        let name = reports.name_of(player);
        let lists = lines.iter().zip([Phase::Place, Phase::Attack]);
        let orders = lists.flat_map(|(line, phase)| numbering.read_orders(line, name, phase));
        let orders = Vec::from_iter(orders.map(Result::unwrap));
        assert!(!orders.is_empty() && orders.iter().all(|&order| truth.check(order).is_ok()));
        war.play_orders(&mut dice, |view, dice| match view.player == player {
            true => orders.clone(),
            false => Strategy::Aggressive.plan(view, dice),
        });
    }
    assert!(seen_orders > 0);
}

#[test]
fn an_answer_keeps_its_sound_orders() {
    let (_, numbering, _) = world(1);
    let read = |line: &str| {
        let orders = numbering.read_orders(line, "player1", Phase::Place);
        String::from_iter(orders.iter().map(|order| if order.is_ok() { '+' } else { '-' }))
    };
    assert_eq!(read(" no moves "), "");
    assert_eq!(read("player1 place_armies 1 2, PLAYER1 place_armies 2 1,"), "++");
    assert_eq!(read("player1 place_armies 1 0,player1 place_armies 1 -4"), "");
    assert_eq!(read("player2 place_armies 1 2,player1 place_armies 99 2,x"), "---");
    assert_eq!(read("player1 attack/transfer 1 2 3,player1 place_armies 1 2 3"), "--");
    assert_eq!(read(&"player1 place_armies 1 1,".repeat(60)).len(), 51);
}

#[test]
fn an_answer_joins_repeats_and_drops_the_smallest_of_too_many() {
    let deploy = |to, armies| Move { player: "p".to_owned(), from: None, to, armies };
    let joined = write_moves([deploy(1, 2), deploy(2, 0), deploy(3, 1), deploy(1, 3)]);
    assert_eq!(joined, "p place_armies 1 5,p place_armies 3 1");
    let many = write_moves((1..=60).map(|to| deploy(to, to.into())));
    assert!(many.starts_with("p place_armies 10 10,") && many.split(',').count() == 51);
}
