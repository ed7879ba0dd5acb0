//! One player's battles, beside what fair dice would give on average.

use crate::games::warzone::rules::{Armies, Battle, Odds};

#[derive(Clone, Copy, Debug, Default)]
pub struct Luck {
    pub lost: Armies,
    pub expected_lost: f64,
    pub killed: Armies,
    pub expected_killed: f64,
    variance: f64,
}

impl Luck {
    /// Adds a battle in which this player attacked, or else defended.
    pub fn add(&mut self, battle: Battle, odds: &Odds, attacked: bool) {
        let attackers = (battle.losses.attackers, odds.attacker_losses());
        let defenders = (battle.losses.defenders, odds.defender_losses());
        let (own, other) = if attacked { (attackers, defenders) } else { (defenders, attackers) };
        self.lost = self.lost.saturating_add(own.0);
        self.expected_lost += own.1;
        self.killed = self.killed.saturating_add(other.0);
        self.expected_killed += other.1;
        self.variance += odds.spread;
    }

    /// How many armies better off the dice left this player than expected.
    pub fn gain(&self) -> f64 {
        (self.killed as f64 - self.expected_killed) - (self.lost as f64 - self.expected_lost)
    }

    /// The gain in standard deviations.
    fn z_score(&self) -> f64 {
        if self.variance > 0.0 { self.gain() / self.variance.sqrt() } else { 0.0 }
    }

    pub fn rating(&self) -> &'static str {
        match self.z_score() {
            3.0.. => "very lucky",
            2.0.. => "lucky",
            1.0.. => "a bit lucky",
            ..=-3.0 => "very unlucky",
            ..=-2.0 => "unlucky",
            ..=-1.0 => "a bit unlucky",
            _ => "ordinary",
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::warzone::rules::{Chance, Combat, Losses};
    use crate::session::Dice;

    #[test]
    fn one_battle_by_hand() {
        // Two shots at 0.6 kill one defender 84% of the time; one at 0.7 kills one attacker.
        let battle =
            Battle { attackers: 2, defenders: 1, losses: Losses { attackers: 0, defenders: 1 } };
        let [mut attacker, mut defender] = [Luck::default(); 2];
        attacker.add(battle, &Odds::of(2, 1), true);
        defender.add(battle, &Odds::of(2, 1), false);
        assert!((attacker.gain() - 0.86).abs() < 1e-9 && (defender.gain() + 0.86).abs() < 1e-9);
        assert!((attacker.variance - (0.84 * 0.16 + 0.7 * 0.3)).abs() < 1e-9);
        assert_eq!([attacker.rating(), defender.rating()], ["a bit lucky", "a bit unlucky"]);
    }

    #[test]
    fn the_dice_of_the_game_are_ordinary_two_times_in_three() {
        let mut dice = Dice::seed_from_u64(1);
        let mut play = || {
            let mut luck = Luck::default();
            for (attackers, defenders) in (1..30).map(|n| (3 * n, n * n % 50 + 1)) {
                let Ok(losses) = dice.roll_losses(Combat::COURSE, attackers, defenders);
                luck.add(
                    Battle { attackers, defenders, losses },
                    &Odds::of(attackers, defenders),
                    true,
                );
            }
            luck.rating()
        };
        let ordinary = (0..1000).filter(|_| play() == "ordinary").count();
        assert!((630..735).contains(&ordinary), "{ordinary}");
    }
}
