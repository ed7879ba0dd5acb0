//! One battle, and its exact odds.

use rand::RngExt;
use rand_distr::Binomial;

use super::{Armies, MAX_ARMIES};
use crate::session::Dice;

pub const ATTACKER_HITS: f64 = 0.6;
pub const DEFENDER_HITS: f64 = 0.7;

/// Outcomes less likely than this, relative to the likeliest, are below what an `f64` sum can show.
const NEGLIGIBLE: f64 = 1e-20;

/// The options that decide a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combat {
    /// The percentage of the kills that comes from the dice. The rest is the expected number.
    pub luck: u8,
    /// Whether one army must stay in each territory. One defender then lives if both sides are wiped out.
    pub one_army_stays: bool,
}

impl Combat {
    pub const COURSE: Self = Self { luck: 100, one_army_stays: false };

    /// The armies that may not leave a territory.
    pub fn garrison(self) -> Armies {
        self.one_army_stays.into()
    }

    /// The exact odds of so many attackers against so many defenders.
    pub fn odds(self, attackers: Armies, defenders: Armies) -> Odds {
        let (attackers, defenders) = (attackers.min(MAX_ARMIES), defenders.min(MAX_ARMIES));
        let attack = Hits::of(self, attackers, ATTACKER_HITS, defenders);
        let defence = Hits::of(self, defenders, DEFENDER_HITS, attackers);
        let can_spare = self.one_army_stays && attackers.min(defenders) > 0;
        let spared = if can_spare { attack.wipes_out * defence.wipes_out } else { 0.0 };
        Odds {
            capture: attack.wipes_out * (1.0 - defence.wipes_out),
            attacker_losses: defence.kills,
            defender_losses: attack.kills - spared,
            spread: attack.variance + defence.variance,
        }
    }

    /// The fewest attackers who capture although their hits are a standard deviation short.
    pub fn attackers_needed(self, defenders: Armies) -> Armies {
        let spread = (defenders as f64 * (1.0 - ATTACKER_HITS)).sqrt();
        let hits = defenders as f64 - 0.5 + spread * f64::from(self.luck) / 100.0;
        ((hits / ATTACKER_HITS).ceil() as Armies).max(defenders + 1)
    }

    /// Fights a battle in which each side has an army or more.
    pub fn roll(self, attackers: Armies, defenders: Armies, dice: &mut Dice) -> Losses {
        let mut hits = |shots, hit| {
            let dist = Binomial::new(shots, hit).expect("the chance to hit is a probability");
            if self.luck == 0 { 0 } else { dice.sample(dist) }
        };
        let defence = hits(defenders, DEFENDER_HITS);
        self.losses(attackers, defenders, [hits(attackers, ATTACKER_HITS), defence])
    }

    /// The result of a battle in which the attackers and the defenders rolled so many hits.
    pub fn losses(
        self,
        attackers: Armies,
        defenders: Armies,
        [attack, defence]: [Armies; 2],
    ) -> Losses {
        let mut losses = Losses {
            attackers: self.kills(defenders, DEFENDER_HITS, defence).min(attackers),
            defenders: self.kills(attackers, ATTACKER_HITS, attack).min(defenders),
        };
        if self.one_army_stays && losses == (Losses { attackers, defenders }) {
            losses.defenders = defenders.saturating_sub(1);
        }
        losses
    }

    /// Whether `losses` could come of this battle, for checking a record.
    pub fn allows(self, attackers: Armies, defenders: Armies, losses: Losses) -> bool {
        let range = |shots, hit, targets: Armies| {
            self.kills(shots, hit, 0).min(targets)..=self.kills(shots, hit, shots).min(targets)
        };
        let kills = range(attackers, ATTACKER_HITS, defenders);
        let is_wipe_out = self.one_army_stays && losses.attackers == attackers;
        let was_spared =
            is_wipe_out && losses.defenders == defenders - 1 && kills.contains(&defenders);
        range(defenders, DEFENDER_HITS, attackers).contains(&losses.attackers)
            && (kills.contains(&losses.defenders) || was_spared)
            && !(is_wipe_out && losses.defenders == defenders)
    }

    /// `round((1 - luck) * expected + luck * rolled)`, in whole numbers so that halves round up exactly.
    fn kills(self, shots: Armies, hit: f64, rolled: Armies) -> Armies {
        let (luck, tenths) = (Armies::from(self.luck), (hit * 10.0).round() as Armies);
        ((100 - luck) * tenths * shots + luck * 10 * rolled + 500) / 1000
    }
}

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
    /// The odds of so many attackers against so many defenders under the `course` rules. A side
    /// counts as 10¹² at most.
    pub fn of(attackers: u64, defenders: u64) -> Self {
        Combat::COURSE.odds(attackers, defenders)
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
    fn of(combat: Combat, shots: Armies, hit: f64, targets: Armies) -> Self {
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
        let near_mean = combat.kills(shots, hit, likeliest).min(targets) as f64;
        for (hits, weight) in upwards.chain(downwards).chain([(likeliest, 1.0)]) {
            let hits = combat.kills(shots, hit, hits);
            total += weight;
            wipes_out += if hits >= targets { weight } else { 0.0 };
            kills += weight * hits.min(targets) as f64;
            squares += weight * (hits.min(targets) as f64 - near_mean).powi(2);
        }
        let variance = (squares / total - (kills / total - near_mean).powi(2)).max(0.0);
        Self { wipes_out: wipes_out / total, kills: kills / total, variance }
    }
}
