//! The readers of the Warlight protocol: what a referee says to a bot, and what a bot answers.

use super::Bot;
use super::answer::{Numbering, Phase};
use super::message::{Message, is_request};
use crate::games::warzone::{Draft, Match, Rules, Strategy, Strictness};

/// Each request gets one line, and nothing else gets any. Says whether the bot gave an order.
pub fn bot(sent: &[u8]) -> bool {
    let (mut bot, mut has_ordered) = (Bot::new(Strategy::Expert, 1), false);
    for line in String::from_utf8_lossy(sent).lines() {
        if let Ok(message) = line.parse::<Message>() {
            assert_eq!(message.to_string().parse(), Ok(message));
        }
        let answer = bot.respond(line).answer;
        assert_eq!(answer.is_some(), is_request(line));
        let answer = answer.unwrap_or_default();
        assert!(!answer.contains(char::is_control));
        has_ordered |= answer.contains("place_armies");
    }
    has_ordered
}

/// Every line is read as each kind of answer, and played. Says whether any order was listed.
pub fn referee(answers: &[u8]) -> bool {
    let draft: Draft = include_str!("seeds/map/warlight.json").parse().unwrap();
    let (map, _) = draft.validate(Strictness::Strict).unwrap();
    let (numbering, all) = (Numbering::new(&map, 1..), Vec::from_iter(map.territories()));
    let mut game = Match::with_rules(map, 2, Rules::WARLIGHT, 1).unwrap();
    let mut has_listed = false;
    for line in String::from_utf8_lossy(answers).lines() {
        game.end_turn();
        assert!(numbering.read_pick(line, &all[..2]).ok().is_none_or(|pick| pick.index() < 2));
        for player in game.players() {
            for phase in [Phase::Place, Phase::Attack] {
                for order in numbering.read_orders(line, "player1", phase).into_iter().flatten() {
                    has_listed |= game.issue(player, order).is_ok();
                }
            }
        }
    }
    has_listed
}
