//! The exported [`Match`].

use super::DUEL;
use crate::games::warzone::{
    DealError, Draft, IssueError, Map, Match, Order, Rules, Sight, Strategy, Strictness,
};

fn map(file: &str) -> Map {
    file.parse::<Draft>().unwrap().validate(Strictness::Strict).unwrap().0
}

#[test]
fn bad_players_and_orders_are_refused() {
    let deal = |players| Match::new(map(DUEL.map), players, 1);
    assert_eq!(
        [1, 7].map(|players| deal(players).unwrap_err()),
        [DealError::PlayerCount, DealError::PlayerCount]
    );
    assert_eq!(deal(5).unwrap_err(), DealError::MapTooSmall);

    let (mut game, stranger) = (deal(2).unwrap(), deal(3).unwrap().players().last().unwrap());
    let first = game.players().next().unwrap();
    let far = map(include_str!("../../../../maps/world.map")).territories().next_back().unwrap();
    assert_eq!(game.issue(stranger, Order::Negotiate(first)), Err(IssueError::NotInGame));
    assert_eq!(game.issue(first, Order::Negotiate(stranger)), Err(IssueError::UnknownId));
    assert_eq!(game.issue(first, Order::Bomb(far)), Err(IssueError::UnknownId));
    let third = [(); 3].map(|()| game.issue(first, Order::Negotiate(first)))[2].clone();
    assert!(matches!(third, Err(IssueError::NoCard(_))));

    for _ in 0..3 {
        for order in game.plan(first, Strategy::Cheater) {
            game.issue(first, order).unwrap();
        }
        game.end_turn();
    }
    assert_eq!(game.winner(), Some(first));
    assert_eq!(game.issue(first, Order::Negotiate(first)), Err(IssueError::GameOver));
}

#[test]
fn a_match_under_other_rules_goes_from_picks_to_its_turn_limit() {
    let start = |rules: &str| {
        let rules: Rules = rules.parse().unwrap();
        Match::with_rules(map(include_str!("../../../../maps/world.map")), 2, rules, 1)
    };
    assert!(matches!(start("teams=2v2"), Err(DealError::Rules(_))));
    let mut game = start("strategic turns=1").unwrap();
    let first = game.players().next().unwrap();
    let offer = game.view(first).offers()[0];
    assert_eq!(game.issue(first, Order::Bomb(offer)), Err(IssueError::WrongTurn));
    assert_eq!(
        [(); 2].map(|()| game.issue(first, Order::Pick(offer))),
        [Ok(()), Err(IssueError::NotOffered)]
    );
    let has_fog = |game: &Match| {
        let view = game.view(first);
        view.board().map().territories().any(|id| view.sight(id) == Sight::Hidden)
    };
    game.end_turn();
    assert!(game.winner().is_none() && has_fog(&game));
    game.end_turn();
    assert!(game.winner().is_some() && !has_fog(&game) && game.turn() == 1);
}
