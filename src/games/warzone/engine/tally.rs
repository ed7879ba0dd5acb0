//! What each player has won and lost, for the closing screen.

use std::ops::Index;

use crate::games::warzone::rules::{Armies, Effect, Executed, MAX_PLAYERS, PlayerId, War};

/// One player's game in figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The most territories held at once.
    pub peak: u64,
    pub taken: u64,
    pub lost: u64,
    pub killed: Armies,
    pub fallen: Armies,
    pub cards: u64,
    /// The turn in which the last territory went.
    pub out_in: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Tallies([Tally; MAX_PLAYERS]);

impl Tallies {
    pub fn at_deal(war: &War) -> Self {
        let mut tallies = Self::default();
        war.survivors().for_each(|player| tallies.mark_peak(player, war));
        tallies
    }

    /// Counts an order that has just run in `war`.
    pub fn count(&mut self, executed: &Executed, war: &War) {
        let Executed { player, order, outcome: Ok(effect), eliminated, .. } = *executed else {
            return;
        };
        self.0[player.index()].cards += u64::from(order.card().is_some());
        match effect {
            Effect::Fought { defender, battle } => {
                self.kill(Some(player), defender, battle.losses.defenders);
                self.kill(defender, Some(player), battle.losses.attackers);
                if battle.is_capture() {
                    self.transfer(defender, Some(player));
                }
            }
            Effect::Bombed { killed, .. } => {
                let victim = order.place().and_then(|place| war.board().owner(place));
                self.kill(Some(player), victim, killed);
            }
            Effect::Seized { loser, .. } => self.transfer(loser, Some(player)),
            Effect::Blockaded { .. } => self.transfer(Some(player), None),
            Effect::Deployed { .. }
            | Effect::Moved { .. }
            | Effect::Truce
            | Effect::Picked { .. } => {}
        }
        self.mark_peak(player, war);
        self.update(eliminated, |tally| tally.out_in = Some(war.turn()));
    }

    /// Counts a resignation that is about to happen in `war`.
    pub fn resign(&mut self, player: PlayerId, war: &War) {
        let tally = &mut self.0[player.index()];
        tally.lost += war.board().standing(player).territories as u64;
        tally.out_in = Some(war.turn());
    }

    fn kill(&mut self, killer: Option<PlayerId>, victim: Option<PlayerId>, armies: Armies) {
        self.update(killer, |tally| tally.killed = tally.killed.saturating_add(armies));
        self.update(victim, |tally| tally.fallen = tally.fallen.saturating_add(armies));
    }

    fn transfer(&mut self, loser: Option<PlayerId>, taker: Option<PlayerId>) {
        self.update(loser, |tally| tally.lost += 1);
        self.update(taker, |tally| tally.taken += 1);
    }

    fn mark_peak(&mut self, player: PlayerId, war: &War) {
        let peak = &mut self.0[player.index()].peak;
        *peak = (*peak).max(war.board().standing(player).territories as u64);
    }

    fn update(&mut self, player: Option<PlayerId>, change: impl FnOnce(&mut Tally)) {
        if let Some(player) = player {
            change(&mut self.0[player.index()]);
        }
    }
}

impl Index<PlayerId> for Tallies {
    type Output = Tally;

    fn index(&self, player: PlayerId) -> &Tally {
        &self.0[player.index()]
    }
}
