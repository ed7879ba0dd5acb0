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

#[test]
fn odds_agree_with_the_dice() {
    const BATTLES: usize = 20_000;
    let mut dice = Dice::seed_from_u64(1);
    for (attackers, defenders) in [(7, 4), (50, 31), (1_000_000, 600_200)] {
        let captures = (0..BATTLES).filter(|_| {
            let Ok(losses) = dice.volley(attackers, defenders);
            Battle { attackers, defenders, losses }.is_capture()
        });
        let share = captures.count() as f64 / BATTLES as f64;
        assert!((share - Odds::of(attackers, defenders).capture()).abs() < 0.015, "{attackers}");
    }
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
