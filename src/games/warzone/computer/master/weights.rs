//! The master's tuned numbers, most of which the trainer has fitted. Values are in armies.

use crate::games::warzone::rules::{PlayerView, Rules, Start};

/// In the last turns of a game that is called for the leader, territories count for more and more,
const CLOSING_TURNS: u32 = 4;
/// and in the very last for so many armies each.
const FINAL_LAND: f32 = 20.0;

/// Declares each weight with its value for a start among neutrals, and for a dealt map.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $among_neutrals:literal, $dealt:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Weights {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Weights {
            const AMONG_NEUTRALS: Self = Self { $($name: $among_neutrals,)* };
            const DEALT: Self = Self { $($name: $dealt,)* };

            #[cfg(feature = "warzone-trainer")]
            pub fn named(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

weights! {
    /// Any territory, with the army that stays there and the income that it may bring.
    land: 1.1, 1.3;
    /// For how many turns the bonus of a safe continent is counted,
    bonus_turns: 5.1, 3.4;
    /// and for how many more while the whole map is still neutral.
    expansion_turns: 1.6, 1.5;
    /// The opponents' gains, relative to the player's own.
    rivalry: 0.95, 1.1;

    /// What an army loses by being far from any use.
    idleness: 0.59, 0.4;
    /// How much of a territory's attraction is lost with each step away from it.
    step_loss: 0.3, 0.3;
    /// What the attraction of an opponent's territory lacks if no bonus is at stake there,
    barren: 0.25, 0.1;
    /// and what that of the best neutral lacks.
    peaceful: 0.1, 0.1;

    /// The parts of their incomes that an attacker and a defender bring to a border next turn.
    attack_income: 0.98, 0.14;
    defence_income: 0.17, 0.075;
    /// How much each further territory on its front thins those out.
    front_sharing: 0.066, 0.06;
    /// The part of the neighbouring armies that helps a defender.
    support: 0.3, 0.21;
    /// What is at risk if a territory may fall: for the land, and for each army there.
    land_risk: 0.31, 0.58;
    army_risk: 0.11, 0.082;

    /// The part of a continent's worth that is at risk through a territory that may fall,
    break_risk: 0.36, 0.24;
    /// through a neutral in it that an opponent may take,
    intrusion_risk: 0.28, 0.4;
    /// and through a territory next to it that an opponent holds or may take.
    approach_risk: 0.19, 0.1;
    /// What an opponent's territory leaves of a continent's worth, and what more if it may fall.
    contested: 0.21, 0.3;
    recapture: 0.43, 0.25;

    /// The parts of the exponent by which an unfinished continent is discounted: a constant,
    delay: 0.46, 0.26;
    /// for each missing territory,
    missing_delay: 0.046, 0.082;
    /// for each of those that cannot be attacked yet,
    depth_delay: 0.3, 0.12;
    /// for each turn's income that it will cost,
    cost_delay: 0.56, 0.2;
    /// for each turn's income that better continents will take first,
    queue_delay: 0.083, 0.045;
    /// and for each step to it.
    distance_delay: 0.34, 0.35;
    /// The income with which half of a player's prospects compete with each other.
    focus_income: 18.0, 10.0;
    /// The part of the armies at hand that counts towards a continent's cost,
    at_hand: 0.6, 0.6;
    /// and how many times that cost comes off its worth.
    cost_share: 1.6, 0.88;

    /// The part of its unseen income that an opponent is taken to spend on continents.
    hidden_expansion: 0.7, 0.85;
    /// How often an opponent is expected to deploy as it did last turn,
    repetition: 0.3, 0.15;
    /// and how often to play a plan that is greedy and not searched.
    naivety: 0.33, 0.7;

    /// The exponent by which a pick is discounted for each turn that its continent takes.
    pick_delay: 1.4, 1.4;
    /// What it loses for each offer that an opponent may get next to its continent,
    pick_rivalry: 0.2, 0.2;
    /// and for each territory by which that can be entered.
    pick_entrance: 0.032, 0.03;
    /// The part of the other continents' ratings that it gains by lying next to them.
    pick_neighbours: 0.18, 0.2;
}

impl Weights {
    pub fn of(rules: &Rules) -> Self {
        if rules.start == Start::Dealt { Self::DEALT } else { Self::AMONG_NEUTRALS }
    }

    pub fn for_turn(self, view: &PlayerView<'_>) -> Self {
        let limit = view.rules.turn_limit.on_map_of(view.board.map().len());
        match limit
            .filter(|_| !view.rules.draws_at_limit)
            .map(|limit| limit.saturating_sub(view.turn))
        {
            Some(left @ ..CLOSING_TURNS) => {
                let turns = (left + 1) as f32;
                let (land, bonus_turns) =
                    (self.land + FINAL_LAND / (turns * turns), self.bonus_turns.min(turns));
                Self { land, bonus_turns, expansion_turns: 0.0, ..self }
            }
            _ => self,
        }
    }
}
