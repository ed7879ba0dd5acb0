//! Commands from any seat, and what each viewer learns of them.

use super::{DUEL, Play, dealt, fresh};
use crate::games::warzone::engine::{Engine, Event};
use crate::games::warzone::notation::Verb;
use crate::session::{LegacyGame, MoveInputs, Seat, Session, TextReply as Reply, Viewer};

const ANN: Seat = Seat::new(0);
const BOB: Seat = Seat::new(1);

/// An engine whose lines begin with the number of their seat.
struct BySeat {
    engine: Engine,
    events: Vec<Event>,
}

impl LegacyGame for BySeat {
    const ID: &'static str = "by-seat";

    fn start(_: &str) -> Result<Self, String> {
        Ok(Self { engine: dealt(DUEL).engine().clone(), events: Vec::new() })
    }

    fn play(&mut self, line: &str, inputs: &mut MoveInputs<'_>) -> Result<Reply, String> {
        let (seat, line) = line.split_once(' ').unwrap();
        let (seat, engine) = (Seat::new(seat.parse().unwrap()), &mut self.engine);
        let reply =
            engine.parse(seat, line).and_then(|command| engine.play(seat, &command, inputs));
        let events = reply.map_err(|refusal| refusal.cause.to_string())?.events;
        let notes: Vec<_> = events.iter().flat_map(|event| engine.word(event)).collect();
        self.events.extend(events);
        Ok(Reply::moved(notes))
    }

    fn describe(&self) -> String {
        LegacyGame::describe(&self.engine)
    }

    fn summary(&self) -> String {
        LegacyGame::summary(&self.engine)
    }
}

#[test]
fn a_seat_edits_its_own_list_without_the_keyboard_and_in_secret() {
    let mut session = Session::<BySeat>::from_text("", 1).unwrap();
    for line in
        ["1 deploy 7 B", "0 bomb B", "1 blockade D", "1 issueorder", "1 remove 3", "1 move 2 1"]
    {
        session.play_text(line).unwrap();
    }
    let mut answer = |line| {
        Vec::from_iter(session.play_text(line).unwrap().notes.into_iter().map(|note| note.text))
    };
    assert_eq!(answer("1 orders"), ["Bob's orders:", "  1. blockade D", "  2. deploy 7 B"]);
    assert_eq!(answer("0 cards"), ["Ann's cards: airlift. The deck has 7."]);

    let BySeat { engine, events } = session.game();
    assert_eq!(engine.acting_seat(), ANN);
    let known = |viewer| events.iter().filter(|event| event.audience().includes(viewer)).count();
    assert_eq!([ANN.into(), BOB.into(), Viewer::Onlooker].map(known), [3, 8, 0]);
    let onlooker = engine.view(Viewer::Onlooker).game().unwrap();
    assert!(onlooker.own().is_none() && onlooker.listed().is_empty());
    assert_eq!(Vec::from_iter(onlooker.players().ids().map(|id| onlooker.cards_seen(id))), [2, 2]);
    assert!(!engine.view(Viewer::Onlooker).accepts(Verb::EndTurn));
}

#[test]
fn a_seat_is_refused_what_is_not_its_own() {
    let mut session = Session::<BySeat>::from_text("", 1).unwrap();
    assert_eq!(
        session.play_text("1 done").unwrap_err(),
        "Only the player at the keyboard can pass it on."
    );
    assert_eq!(session.play_text("5 cards").unwrap_err(), "Only a player can ask that.");
    session.play_text("0 strategy Bob expert").unwrap();
    for line in ["1 deploy 1 B", "1 issueorder deploy 1 B", "5 remove 1"] {
        assert_eq!(
            session.play_text(line).unwrap_err(),
            "Only a human who is still in the game can do that."
        );
    }
}

#[test]
fn a_spelt_command_parses_back() {
    let round_trip = |play: &mut Play, lines: &str| {
        for line in lines.split(',') {
            let (engine, seat) = (play.engine(), play.engine().acting_seat());
            let command = engine.parse(seat, line).unwrap();
            assert_eq!(engine.parse(seat, &engine.spell(&command)).unwrap(), command, "{line}");
            play.all(&[line]);
        }
    };
    round_trip(
        &mut fresh(1),
        "loadmap,show alas,validatemap --LENIENT,addplayer \"Mary Jo\",addplayer expert,gamestart,\
         issueorder,issueorder deploy all alas,advance 2 alas chuk,move 2 1,remove 1,odds 3 2,\
         help quit,strategy mary random,watch 1,call,replay,new caldera --lenient random human",
    );
}
