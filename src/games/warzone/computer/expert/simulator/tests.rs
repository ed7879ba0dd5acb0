use rand::SeedableRng;

use super::*;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::computer::expert::{
    Evaluator, GreedyParams, Mutator, OrderBuilder, Outcomes, Valuation, greedy, replies,
};
use crate::games::warzone::computer::tests::{play, world};
use crate::games::warzone::rules::{Card, Cards, Rules, War};

#[test]
fn running_only_what_changed_is_as_good_as_running_everything() {
    let mut dice = Dice::seed_from_u64(1);
    let mut compare = |_: &War, view: &PlayerView<'_>, _: &[Order]| {
        if view.turn == 0 {
            return;
        }
        // The two agree only while a change cannot shift the places of other orders.
        let rules = Rules { idle_orders_take_a_place: true, ..view.rules };
        let view = &PlayerView { rules, hand: Cards::one_of_each(&Card::ALL), ..*view };
        let valuation = Valuation::of(view);
        let mutator = Mutator::new(view, &valuation);
        let mut plan =
            greedy::build_plan(&OrderBuilder::new(view), &valuation, GreedyParams::OWN, &mut dice);
        let (evaluator, replies) =
            (Evaluator::new(view, &valuation), replies::sample(view, 1, &mut dice));
        let simulate = |plan: &Plan| {
            let outcomes = Outcomes::new(&evaluator, 1);
            PlanSimulator::new(view, outcomes, &[], plan, &replies, &mut Dice::seed_from_u64(2))
        };
        let score = |simulator: &PlanSimulator<'_, Outcomes<'_>>| -> f32 {
            let (end, mut state) = (&simulator.objective.ends[0], evaluator.state());
            let territories = view.board.map().territories();
            territories.map(|at| evaluator.change(&mut state, at, end.land(at))).sum()
        };
        plan.compact(20);
        let mut quick = simulate(&plan);
        for _ in 0..200 {
            if mutator.mutate(&mut plan, &mut dice).is_some() {
                quick.describe(&plan);
                let gain = quick.gain(0);
                let true_gain = score(&simulate(&plan)) - score(&quick);
                assert!((gain - true_gain).abs() < 1e-3, "{gain} for {true_gain}");
                if dice.random() {
                    quick.commit();
                    plan.keep();
                }
            }
            plan.undo();
        }
    };
    for rules in [Rules::COURSE, Rules::STANDARD] {
        play(&world(), rules, &[Strategy::Random; 3], (1, 3), &mut compare);
    }
}
