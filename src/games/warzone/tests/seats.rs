//! Commands from any seat, and what each viewer learns of them.

use super::{DUEL, Play, dealt, fresh};
use crate::games::warzone::engine::{Engine, Event};
use crate::games::warzone::notation::Verb;
use crate::session::{Game, Notation, Seat, Session, Viewer};

const ANN: Seat = Seat::new(0);
const BOB: Seat = Seat::new(1);

/// A duel whose lines begin with the number of their seat.
struct BySeat {
    session: Session<Engine>,
    events: Vec<Event>,
}

impl BySeat {
    fn new() -> Self {
        Self { session: dealt(DUEL).0.session, events: Vec::new() }
    }

    /// The lines of the answer, or the cause of the refusal.
    fn play(&mut self, line: &str) -> Result<Vec<String>, String> {
        let (seat, line) = line.split_once(' ').unwrap();
        let (seat, session) = (Seat::new(seat.parse().unwrap()), &mut self.session);
        let reply =
            session.game().parse(seat, line).and_then(|command| session.play(seat, &command));
        let events = reply.map_err(|refusal| refusal.cause.to_string())?.events;
        let notes = session.game().word_all(&events);
        self.events.extend(events);
        Ok(notes.into_iter().map(|note| note.text).collect())
    }
}

#[test]
fn a_seat_edits_its_own_list_without_the_keyboard_and_in_secret() {
    let mut game = BySeat::new();
    for line in
        ["1 deploy 7 B", "0 bomb B", "1 blockade D", "1 issueorder", "1 remove 3", "1 move 2 1"]
    {
        game.play(line).unwrap();
    }
    assert!(!game.session.can_undo(), "Ann could take back Bob's secret move");
    let mut answer = |line| game.play(line).unwrap();
    assert_eq!(answer("1 orders"), ["Bob's orders:", "  1. blockade D", "  2. deploy 7 B"]);
    assert_eq!(answer("0 cards"), ["Ann's cards: airlift. The deck has 7."]);

    let (engine, events) = (game.session.game(), &game.events);
    assert_eq!(engine.acting_seat(), ANN);
    let known = |viewer| events.iter().filter(|event| event.audience().includes(viewer)).count();
    assert_eq!([ANN.into(), BOB.into(), Viewer::Onlooker].map(known), [3, 8, 0]);
    let onlooker = engine.view(Viewer::Onlooker).game().unwrap();
    assert!(onlooker.own().is_none() && onlooker.listed().is_empty());
    assert_eq!(
        Vec::from_iter(onlooker.players().ids().map(|id| onlooker.cards_seen(id))),
        [Some(2); 2]
    );
    assert!(!engine.view(Viewer::Onlooker).accepts(Verb::EndTurn));
}

#[test]
fn a_seat_is_refused_what_is_not_its_own() {
    let mut game = BySeat::new();
    assert_eq!(game.play("1 done").unwrap_err(), "Only the player at the keyboard can pass it on.");
    assert_eq!(game.play("5 cards").unwrap_err(), "Only a player can ask that.");
    game.play("0 strategy Bob expert").unwrap();
    for line in ["1 deploy 1 B", "1 issueorder deploy 1 B", "5 remove 1"] {
        assert_eq!(
            game.play(line).unwrap_err(),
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
