//! One battle, and its exact odds.

use super::{Armies, MAX_ARMIES};

pub const ATTACKER_HITS: f64 = 0.6;
pub const DEFENDER_HITS: f64 = 0.7;

/// Outcomes less likely than this, relative to the likeliest, are below what an `f64` sum can show.
const NEGLIGIBLE: f64 = 1e-20;

/// The armies that each side lost in one battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    pub attackers: Armies,
    pub defenders: Armies,
}

/// A battle that has been fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battle {
    pub attackers: Armies,
    pub defenders: Armies,
    pub losses: Losses,
}

impl Battle {
    pub fn is_capture(self) -> bool {
        self.losses.defenders == self.defenders && self.losses.attackers < self.attackers
    }
}

/// What to expect of a battle, worked out from the binomial distribution.
///
/// ```
/// use gameboard::games::warzone::Odds;
///
/// // Either of two attackers must hit, and one defender cannot kill them both.
/// assert!((Odds::of(2, 1).capture() - 0.84).abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    capture: f64,
    attacker_losses: f64,
    defender_losses: f64,
    /// The variance of one side's losses less the other's.
    pub(crate) spread: f64,
}

impl Odds {
    /// The odds of so many attackers against so many defenders. A side counts as 10¹² at most.
    pub fn of(attackers: u64, defenders: u64) -> Self {
        let (attackers, defenders) = (attackers.min(MAX_ARMIES), defenders.min(MAX_ARMIES));
        let attack = Hits::of(attackers, ATTACKER_HITS, defenders);
        let defence = Hits::of(defenders, DEFENDER_HITS, attackers);
        Self {
            capture: attack.wipes_out * (1.0 - defence.wipes_out),
            attacker_losses: defence.kills,
            defender_losses: attack.kills,
            spread: attack.variance + defence.variance,
        }
    }

    /// The probability that the territory is taken.
    pub fn capture(&self) -> f64 {
        self.capture
    }

    /// How many attackers die on average.
    pub fn attacker_losses(&self) -> f64 {
        self.attacker_losses
    }

    /// How many defenders die on average.
    pub fn defender_losses(&self) -> f64 {
        self.defender_losses
    }
}

/// Whether a capture is more likely than not, without the cost of [`Odds`].
///
/// The attackers must outnumber the defenders, and the median of their hits must reach them.
pub fn favours_attacker(attackers: Armies, defenders: Armies) -> bool {
    attackers > defenders && 3 * attackers + 2 >= 5 * defenders
}

/// What one side's shots do to the other.
struct Hits {
    wipes_out: f64,
    kills: f64,
    variance: f64,
}

impl Hits {
    /// Sums outwards from the likeliest number of hits, so nothing underflows and the cost grows
    /// with the square root of `shots`.
    fn of(shots: Armies, hit: f64, targets: Armies) -> Self {
        let likeliest = (((shots + 1) as f64 * hit) as Armies).min(shots);
        // How much likelier `hits + 1` is than `hits`.
        let step = |hits: Armies| (shots - hits) as f64 / (hits + 1) as f64 * hit / (1.0 - hit);
        let upwards = (likeliest..shots).scan(1.0, |weight, hits| {
            *weight *= step(hits);
            (*weight > NEGLIGIBLE).then_some((hits + 1, *weight))
        });
        let downwards = (0..likeliest).rev().scan(1.0, |weight, hits| {
            *weight /= step(hits);
            (*weight > NEGLIGIBLE).then_some((hits, *weight))
        });
        let (mut total, mut wipes_out, mut kills, mut squares) = (0.0, 0.0, 0.0, 0.0);
        // Squares are taken about a value near the mean, as those of huge armies would lose the difference.
        let near_mean = likeliest.min(targets) as f64;
        for (hits, weight) in upwards.chain(downwards).chain([(likeliest, 1.0)]) {
            total += weight;
            wipes_out += if hits >= targets { weight } else { 0.0 };
            kills += weight * hits.min(targets) as f64;
            squares += weight * (hits.min(targets) as f64 - near_mean).powi(2);
        }
        let variance = (squares / total - (kills / total - near_mean).powi(2)).max(0.0);
        Self { wipes_out: wipes_out / total, kills: kills / total, variance }
    }
}
