use std::convert::Infallible;

use rand::SeedableRng;

use super::*;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::computer::tests::{start, world};
use crate::games::warzone::map::Map;
use crate::games::warzone::rules::{
    Card, Cards, Chance, Combat, Deal, Effect, Invalid, Losses, Rules, StartCounts, StartLayout,
    War,
};
use crate::session::Dice;

const LUCK: Rolls = [0.4, -1.0];

/// Dice that always fall with that luck.
struct Loaded;

impl Chance for Loaded {
    type Error = Infallible;

    fn roll_losses(
        &mut self,
        combat: Combat,
        attackers: Armies,
        defenders: Armies,
    ) -> Result<Losses, Infallible> {
        let hits = |shots, hit, luck| hits(float(shots), hit as f32, luck) as Armies;
        let rolled =
            [hits(attackers, ATTACKER_HITS, LUCK[0]), hits(defenders, DEFENDER_HITS, LUCK[1])];
        Ok(combat.losses(attackers, defenders, rolled))
    }

    fn deal(&mut self, _: usize, _: usize) -> Result<Deal, Infallible> {
        unreachable!("only orders run")
    }

    fn lay_out(&mut self, _: &Map, _: StartCounts) -> Result<StartLayout, Infallible> {
        unreachable!("only orders run")
    }

    fn shuffle_players(&mut self, players: usize) -> Result<Vec<PlayerId>, Infallible> {
        Ok(PlayerId::all(players).collect())
    }

    fn draw(&mut self, _: Cards) -> Result<Card, Infallible> {
        unreachable!("only orders run")
    }
}

#[test]
fn steps_do_what_the_rules_do() {
    for rules in ["course", "standard teams=2v2", "strategic start=dealt armies=3 deck=all"] {
        compare_with_the_rules(rules.parse().unwrap());
    }
}

fn compare_with_the_rules(rules: Rules) {
    let (map, mut dice) = (world(), Dice::seed_from_u64(1));
    let mut war = start(&map, rules, 4, &mut dice);
    for _ in 0..100 {
        for player in Vec::from_iter(war.survivors()) {
            for order in Strategy::Random.plan(&war.view(player), &mut dice) {
                war.issue(player, order).unwrap();
            }
        }
        war.close_orders();
        let land = |war: &War, at| SimTerritory::new(war.board().owner(at), war.board().armies(at));
        let mut lands: Vec<_> = map.territories().map(|at| land(&war, at)).collect();
        while let Ok(Some(ran)) = war.execute_next(&mut Loaded) {
            match (Step::of(ran.player, war.team_of(ran.player), ran.order), ran.order, ran.outcome)
            {
                (
                    _,
                    Order::Deploy { to, .. } | Order::Reinforce(to),
                    Ok(Effect::Deployed { .. }),
                ) => {
                    lands[to.index()] = land(&war, to);
                }
                (None, ..) | (.., Err(Invalid::Truce(_) | Invalid::OutOfReach(_))) => {}
                (Some(step), ..) => {
                    let left =
                        step.run(step.ends.map(|at| lands[at.index()]), rules.combat.into(), LUCK);
                    for (at, left) in step.ends.into_iter().zip(left) {
                        let real = land(&war, at);
                        assert_eq!((left.owner, left.armies), (real.owner, real.armies), "{ran:?}");
                        lands[at.index()] = left;
                    }
                }
            }
        }
        let Ok(()) = war.next_turn(&mut dice, |_, _| ());
    }
}
