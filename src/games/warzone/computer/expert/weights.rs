//! The tuned numbers that depend on the kind of game.

use crate::games::warzone::map::Continent;
use crate::games::warzone::rules::{Rules, Start};

/// The part of its bonus that a continent is worth with one territory missing,
const NEARLY_WHOLE: f32 = 0.3;
/// and what each further missing one leaves of it.
const MISSING_DECAY: f32 = 0.35;
/// Beyond this many missing, the share is as good as zero.
const MAX_MISSING: usize = 64;

/// The `progress` of a player who overrates land.
const HUNGRY_PROGRESS: f32 = 0.6;

/// Values are in armies.
#[derive(Clone, Copy)]
pub struct Weights {
    /// Any territory, with the army that stays there and the income that it may bring.
    pub land: f32,
    /// For how many turns the bonus of a whole continent is counted.
    pub bonus_turns: f32,
    /// The part of that which is earned step by step, as a continent is conquered.
    pub progress: f32,
    /// An army next to a neutral that is worth taking, relative to one that faces an opponent,
    pub expanding: f32,
    /// an army just behind the front,
    pub rear: f32,
    /// and what each further step leaves of that.
    pub further: f32,
    /// The loss for an empty territory that an opponent can attack,
    pub exposed: f32,
    /// and what is added for each army of a bonus that depends on it.
    pub exposed_bonus: f32,
    /// How quickly a garrison makes that loss shrink.
    pub garrison: f32,
    /// What a neutral must be worth, for each army that it takes, to be a goal.
    pub worthwhile: f32,
    /// Keeping a bonus from an opponent, relative to earning it.
    pub denial: f32,
}

impl Weights {
    /// For a map that is shared out, where everything changes hands at once.
    const DEALT: Self = Self {
        land: 1.0,
        bonus_turns: 3.9,
        progress: 0.0,
        expanding: 0.95,
        rear: 0.85,
        further: 0.85,
        exposed: 0.25,
        exposed_bonus: 0.15,
        garrison: 0.7,
        worthwhile: 0.5,
        denial: 1.0,
    };

    /// For a start among neutrals, where a continent takes several turns and is kept for many.
    const AMONG_NEUTRALS: Self = Self {
        land: 0.2,
        bonus_turns: 7.0,
        progress: 0.1,
        expanding: 0.95,
        rear: 0.85,
        further: 0.7,
        exposed: 0.3,
        exposed_bonus: 0.11,
        garrison: 0.3,
        worthwhile: 0.9,
        denial: 1.0,
    };

    pub fn of(rules: &Rules) -> Self {
        if rules.start == Start::Dealt { Self::DEALT } else { Self::AMONG_NEUTRALS }
    }

    /// The same for a player who likes to see the map in their colour, and so spends armies on
    /// land that earns nothing yet.
    pub fn hungry_for_land(self) -> Self {
        Self {
            land: Self::DEALT.land,
            worthwhile: Self::DEALT.worthwhile,
            progress: HUNGRY_PROGRESS,
            ..self
        }
    }

    /// The worth of the bonus of a continent to a player who holds so many of its territories.
    pub fn bonus(&self, continent: &Continent, held: usize) -> f32 {
        let size = continent.territories().len();
        let closeness = match size - held {
            _ if held == 0 => 0.0,
            0 => 1.0,
            lacking => NEARLY_WHOLE * MISSING_DECAY.powi(lacking.min(MAX_MISSING) as i32 - 1),
        };
        let conquered = (held as f32 / size as f32).powf(1.5);
        let share = self.progress * conquered + (1.0 - self.progress) * closeness;
        share * (self.bonus_turns * continent.bonus() as f32).max(-self.land)
    }
}
