use rand::SeedableRng;

use super::*;
use crate::session::Dice;

#[test]
fn small_odds_are_those_worked_out_by_hand() {
    for (attackers, defenders, capture, lost, killed) in [
        (1, 0, 1.0, 0.0, 0.0),
        (0, 0, 0.0, 0.0, 0.0),
        (0, 3, 0.0, 0.0, 0.0),
        (1, 1, 0.6 * 0.3, 0.7, 0.6),
        (2, 2, 0.36 * 0.51, 1.4, 1.2),
        (3, 2, 0.648, 1.4, 0.288 + 2.0 * 0.648),
        (1, 2, 0.0, 0.91, 0.6),
    ] {
        let odds = Odds::of(attackers, defenders);
        let found = [odds.capture(), odds.attacker_losses(), odds.defender_losses()];
        let close = |(found, expected): (&f64, f64)| (found - expected).abs() < 1e-12;
        assert!(found.iter().zip([capture, lost, killed]).all(close), "{attackers}: {found:?}");
    }
}

fn assert_odds_agree(combat: Combat, sides: (Armies, Armies), battles: usize, dice: &mut Dice) {
    let (attackers, defenders) = sides;
    let (mut sums, mut squares) = ([0.0; 3], [0.0; 3]);
    let odds = combat.odds(attackers, defenders);
    let exact = [odds.capture(), odds.attacker_losses(), odds.defender_losses()];
    for _ in 0..battles {
        let losses = combat.roll(attackers, defenders, dice);
        assert!(combat.allows(attackers, defenders, losses), "{combat:?} {sides:?} {losses:?}");
        let taken = Battle { attackers, defenders, losses }.is_capture();
        for (at, found) in [taken.into(), losses.attackers, losses.defenders].iter().enumerate() {
            let error = *found as f64 - exact[at];
            sums[at] += error;
            squares[at] += error * error;
        }
    }
    // The errors add up to less than four standard deviations of their sum, or else to less than
    // the few armies by which an outcome that never came up can shift it.
    let agrees = |(sum, squares): (&f64, f64)| sum.abs() < (4.0 * squares.sqrt()).max(4.0);
    assert!(sums.iter().zip(squares).all(agrees), "{combat:?} {sides:?}: {sums:?}");
}

#[test]
fn odds_agree_with_a_million_battles() {
    let mut dice = Dice::seed_from_u64(1);
    for sides in [(3, 2), (50, 31), (1_000_000, 600_200)] {
        assert_odds_agree(Combat::COURSE, sides, 1_000_000, &mut dice);
    }
}

/// With a die for each army, this would take hours.
#[test]
fn the_largest_battle_is_fought_and_foretold_at_once() {
    let Ok(losses) = Dice::seed_from_u64(1).roll_losses(Combat::COURSE, MAX_ARMIES, MAX_ARMIES);
    let odds = Odds::of(MAX_ARMIES, MAX_ARMIES);
    let near = |dead: Armies, mean: f64| (dead as f64 / mean - 1.0).abs() < 1e-5;
    assert!(near(losses.attackers, odds.attacker_losses()), "{losses:?} {odds:?}");
    assert!(near(losses.defenders, odds.defender_losses()), "{losses:?} {odds:?}");
}

#[test]
fn the_quick_rule_knows_better_than_even_odds() {
    for attackers in 0..150 {
        for defenders in 0..100 {
            let exact = Odds::of(attackers, defenders).capture() > 0.5;
            assert_eq!(favours_attacker(attackers, defenders), exact, "{attackers} {defenders}");
        }
    }
}

#[test]
fn every_deal_is_even() {
    let mut dice = Dice::seed_from_u64(1);
    for players in 2..=MAX_PLAYERS {
        for territories in players..20 {
            let Ok(deal) = dice.deal(territories, players);
            assert!(deal.is_fair(territories, players));
        }
    }
}

#[test]
fn odds_agree_with_battles_under_luck_and_the_army_that_stays() {
    const BATTLES: usize = 10_000;
    let mut dice = Dice::seed_from_u64(1);
    for (luck, one_army_stays) in [(0, true), (16, true), (50, false), (75, true), (100, true)] {
        let combat = Combat { luck, one_army_stays };
        for (attackers, defenders) in [(1, 1), (2, 2), (3, 2), (4, 3), (2, 5), (51, 31)] {
            assert_odds_agree(combat, (attackers, defenders), BATTLES, &mut dice);
        }
    }
}
