use proptest::prelude::*;

use super::*;

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// The rule as a person would apply it, walking out from the square.
fn walked_flips(position: &Position, from: Square) -> Squares {
    let mut flipped = 0;
    for (across, down) in (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down))) {
        let step = |n: i8| {
            Square::new(
                from.column().wrapping_add_signed(n * across),
                from.row().wrapping_add_signed(n * down),
            )
        };
        let run: Vec<_> = (1..8)
            .map_while(step)
            .take_while(|&at| position.disc(at) == Some(!position.turn()))
            .collect();
        let closed =
            step(run.len() as i8 + 1).is_some_and(|at| position.disc(at) == Some(position.turn()));
        if closed && position.disc(from).is_none() {
            flipped |= run.iter().map(|at| at.bit()).sum::<u64>();
        }
    }
    Squares(flipped)
}

#[test]
fn the_game_opens_as_the_rules_say() {
    let names = |squares: Squares| squares.map(|square| square.to_string()).collect::<Vec<_>>();
    assert_eq!(names(Position::START.discs(Color::White)), ["D4", "E5"]);
    assert_eq!(names(Position::START.legal_moves()), ["D3", "C4", "F5", "E6"]);
    assert_eq!(
        [0, 1, 2, 6, 9].map(|depth| Position::START.perft(depth)),
        [1, 4, 12, 8_200, 3_005_288]
    );
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut position = Position::START;
    assert_eq!(position.play(square("d4")), Err(MoveError::Occupied(square("D4"))));
    assert_eq!(position.play(square("a1")), Err(MoveError::FlipsNothing(square("A1"))));
    assert_eq!(position.pass(), Err(MoveError::CannotPass));
    assert_eq!(position, Position::START);
    assert!(
        ["", "d", "i1", "a9", "a0", "d33", "é"].iter().all(|text| text.parse::<Square>().is_err())
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn bitboards_agree_with_walking_the_board(bits in any::<[u64; 4]>()) {
        let (black, taken) = (bits[0] & bits[1], bits[2] | bits[3]);
        let position = Position::new(Squares(taken & black), Squares(taken & !black), Color::Black).unwrap();
        for square in Squares::ALL {
            let walked = walked_flips(&position, square);
            prop_assert_eq!(position.flips(square), walked);
            prop_assert_eq!(position.legal_moves().contains(square), !walked.is_empty());
        }
    }
}
