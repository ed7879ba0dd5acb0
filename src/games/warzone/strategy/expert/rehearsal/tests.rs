use rand::SeedableRng;

use super::*;
use crate::games::warzone::rules::Cards;
use crate::games::warzone::strategy::Strategy;
use crate::games::warzone::strategy::expert::{List, Reviser, Temper, Worth, draft, replies};
use crate::games::warzone::strategy::tests::{play, world};

#[test]
fn running_only_what_changed_is_as_good_as_running_everything() {
    let mut dice = Dice::seed_from_u64(1);
    play(&world(), &[Strategy::Random; 3], (1, 3), |_, outlook, _| {
        let outlook = &Outlook { hand: Cards::deck(1), ..*outlook };
        let (worth, reviser) = (Worth::of(outlook), Reviser::new(outlook));
        let mut plan = draft::draft(&List::new(outlook), &worth, Temper::STEADY, &mut dice);
        let (judge, replies) =
            (Judge::new(outlook, &worth), replies::imagine(outlook, 1, &mut dice));
        let rehearse = |plan: &Plan| {
            Rehearsal::new(outlook, &judge, &[], plan, &replies, &mut Dice::seed_from_u64(2))
        };
        let score = |rehearsal: &Rehearsal<'_>| -> f32 {
            let (end, mut position) = (rehearsal.scenarios[0].end(), judge.position());
            let territories = outlook.board.map().territories();
            territories.map(|at| judge.change(&mut position, at, end.land(at))).sum()
        };
        plan.close_up(20);
        let mut quick = rehearse(&plan);
        for _ in 0..200 {
            if reviser.revise(&mut plan, &mut dice).is_some() {
                quick.describe(&plan);
                let gain = quick.scenarios[0].try_out(&quick.change, &judge, &mut quick.stage);
                let true_gain = score(&rehearse(&plan)) - score(&quick);
                assert!((gain - true_gain).abs() < 1e-3, "{gain} for {true_gain}");
                if dice.random() {
                    quick.scenarios[0].adopt(&quick.change, &judge, &mut quick.stage);
                    plan.keep();
                }
            }
            plan.undo();
        }
    });
}
