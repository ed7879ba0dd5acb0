//! A viewer's map at any moment of the game, found by winding the present one back.

use super::engine::{GameView, Step};
use super::map::TerritoryId;
use super::renderer::{Arrow, Holding, Scene, Visibility};
use super::rules::{Appearance, Effect, PlayerId, Sight, Sighting};

/// How each territory is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapState {
    pub holdings: Vec<Holding>,
    pub visibility: Vec<Visibility>,
}

impl MapState {
    pub fn now(game: GameView<'_>) -> Self {
        let places = game.board().map().territories();
        let (holdings, visibility) = places.map(|place| drawn(game.appearance(place))).unzip();
        Self { holdings, visibility }
    }

    /// The map after so many `steps` of the turn at this place in [`GameView::turns`].
    pub fn at(game: GameView<'_>, turn: usize, steps: usize) -> Self {
        let (mut state, turns) = (Self::now(game), game.turns());
        let later = turns[turn + 1..].iter().flat_map(|log| &log.steps);
        for step in turns[turn].steps[steps..].iter().chain(later).rev() {
            for change in step.changes.iter().rev() {
                state.set(change.territory, change.before);
            }
        }
        state
    }

    pub fn apply(&mut self, step: &Step) {
        for change in &step.changes {
            self.set(change.territory, change.after);
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { holdings: &self.holdings, visibility: &self.visibility, ..Scene::default() }
    }

    fn set(&mut self, territory: TerritoryId, appearance: Appearance) {
        (self.holdings[territory.index()], self.visibility[territory.index()]) = drawn(appearance);
    }
}

fn drawn(Appearance { owner, armies, sight, is_remembered }: Appearance) -> (Holding, Visibility) {
    let visibility = match sight {
        Sight::Full => Visibility::Visible,
        Sight::Owner => Visibility::OwnerOnly,
        Sight::Hidden if is_remembered => Visibility::Remembered,
        Sight::Hidden => Visibility::Unknown,
    };
    (Holding { seat: owner.map(PlayerId::index), armies }, visibility)
}

/// The territories that were seen to change hands. One that only came into sight is not among them.
pub fn captures(steps: &[Step]) -> Vec<TerritoryId> {
    let captures = steps.iter().flat_map(|step| {
        step.changes.iter().filter(|change| {
            let was_watched = change.before.sight != Sight::Hidden;
            change.before.owner != change.after.owner
                && (was_watched || step.sighting.place() == Some(change.territory))
        })
    });
    captures.map(|change| change.territory).collect()
}

/// The arrow for an order that sent armies, if both its ends were seen.
pub fn arrow(sighting: Sighting) -> Option<Arrow> {
    let Sighting::Order { player, order, effect } = sighting else { return None };
    let attacker = matches!(effect, Effect::Fought { .. }).then_some(player.index());
    Some(Arrow {
        from: order.origin()?,
        to: order.place()?,
        armies: effect.armies_sent(),
        attacker,
    })
}
