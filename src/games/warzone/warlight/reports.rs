//! What a referee tells one player, as lines of the protocol.

use super::answer::Numbering;
use super::message::{Message, NEUTRAL};
use crate::games::warzone::rules::{PlayerId, Sight, War};

/// Words a game of two for one of its players.
pub struct Reports<'a> {
    pub war: &'a War,
    pub numbering: &'a Numbering,
    pub player: PlayerId,
}

impl Reports<'_> {
    /// Whoever picks first is `player1`.
    pub fn name_of(&self, player: PlayerId) -> &'static str {
        if self.war.turn_order()[0] == player { "player1" } else { "player2" }
    }

    fn opponent(&self) -> PlayerId {
        let order = self.war.turn_order();
        order[usize::from(order[0] == self.player)]
    }

    /// Everything before the first pick but the times.
    pub fn setup(&self, max_rounds: u32) -> Vec<Message> {
        let (view, numbering) = (self.war.view(self.player), self.numbering);
        let map = view.board.map();
        let super_regions = (1..).zip(map.continents().map(|id| map.continent(id).bonus()));
        let regions = map
            .territories()
            .map(|id| (numbering.region(id), map.territory(id).continent().index() as u32 + 1));
        let neighbors = map.territories().filter_map(|id| {
            let others = map.neighbours(id).iter().copied();
            let new = Vec::from_iter(others.filter(|&other| other > id || !map.borders(other, id)));
            (!new.is_empty()).then(|| (numbering.region(id), numbering.regions(&new)))
        });
        let sorted = |territories| {
            let mut regions = numbering.regions(territories);
            regions.sort_unstable();
            regions
        };
        vec![
            Message::MaxRounds(max_rounds),
            Message::YourBot(self.name_of(self.player).to_owned()),
            Message::OpponentBot(self.name_of(self.opponent()).to_owned()),
            Message::SuperRegions(super_regions.collect()),
            Message::Regions(regions.collect()),
            Message::Neighbors(neighbors.collect()),
            Message::Wastelands(sorted(self.war.wastelands())),
            Message::StartingRegions(sorted(view.offers)),
            Message::StartingPickAmount(view.starts),
        ]
    }

    /// Everything before the first request of a round.
    pub fn round(&self) -> Vec<Message> {
        let (view, numbering) = (self.war.view(self.player), self.numbering);
        let (board, opponent) = (view.board, self.opponent());
        let mut messages = Vec::new();
        if view.turn == 1 {
            let starts = board.territories_of(opponent).map(|start| numbering.region(start));
            messages.push(Message::OpponentStartingRegions(starts.collect()));
        }
        let mut seen =
            Vec::from_iter(board.map().territories().filter(|&id| view.sight(id) == Sight::Full));
        seen.sort_by_key(|&id| !view.owns(id));
        let regions = seen.into_iter().map(|id| {
            let owner = board.owner(id).map_or(NEUTRAL, |owner| self.name_of(owner));
            (numbering.region(id), owner.to_owned(), board.armies(id))
        });
        let moves = (view.seen_orders().iter())
            .filter_map(|&(player, order)| numbering.to_move(self.name_of(player), order));
        messages.extend([
            Message::StartingArmies(view.pool),
            Message::UpdateMap(regions.collect()),
            Message::OpponentMoves(moves.collect()),
        ]);
        messages
    }
}
