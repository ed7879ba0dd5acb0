//! Every turn so far, as it happened and as each team saw it.

use std::sync::Arc;

use crate::games::warzone::rules::{
    Board, Executed, Knowledge, MapChange, PlayerId, Sighting, Standing, War,
};

/// One turn, as one viewer knows it.
#[derive(Clone, Debug)]
pub struct TurnLog {
    pub turn: u32,
    /// How each seat stood as the turn opened.
    pub standings: Vec<Standing>,
    pub steps: Vec<Step>,
    /// Where the steps begin of the last command that ran orders.
    pub first_of_last_move: usize,
}

/// Something that was seen, and what it did to the viewer's map.
#[derive(Clone, Debug)]
pub struct Step {
    pub sighting: Sighting,
    pub changes: Box<[MapChange]>,
}

/// Turns are shared, so that a copy of the game is cheap.
type Turns = Vec<Arc<TurnLog>>;

#[derive(Clone, Debug)]
pub struct Journal {
    pub(super) truth: Turns,
    /// One for each [`Knowledge`] of the fog, in the same order.
    seen: Vec<Turns>,
}

impl Journal {
    pub fn new(war: &War) -> Self {
        Self { truth: Vec::new(), seen: vec![Vec::new(); war.fog().all().len()] }
    }

    /// The turns as a player, or else an onlooker, knows them.
    pub fn turns(&self, war: &War, player: Option<PlayerId>) -> &[Arc<TurnLog>] {
        war.fog().index_of(player).map_or(&self.truth, |index| &self.seen[index])
    }

    pub fn open_turn(&mut self, war: &War) {
        let boards = war.fog().all().iter().map(Knowledge::board);
        for (turns, board) in self.all().zip([war.board()].into_iter().chain(boards)) {
            let standings = standings(board, war.turn_order().len());
            let log =
                TurnLog { turn: war.turn(), standings, steps: Vec::new(), first_of_last_move: 0 };
            turns.push(Arc::new(log));
        }
    }

    /// To be called before a command runs orders.
    pub fn begin_move(&mut self) {
        for log in self.all().filter_map(|turns| turns.last_mut()).map(Arc::make_mut) {
            log.first_of_last_move = log.steps.len();
        }
    }

    /// Adds an order that has just run in `war`.
    pub fn add_order(&mut self, executed: &Executed, war: &War) {
        let changes = executed.changes().map(|change| MapChange {
            territory: change.territory,
            before: change.before.into(),
            after: change.after.into(),
        });
        let elimination = executed.eliminated.map(Sighting::Elimination);
        add(&mut self.truth, Sighting::whole(executed).into_iter().chain(elimination), changes);
        self.add_seen(war);
    }

    /// Adds a resignation that has just happened in `war`, whose board was `before`.
    pub fn add_resignation(&mut self, player: PlayerId, before: &Board, war: &War) {
        let changes = before.territories_of(player).map(|territory| MapChange {
            territory,
            before: before.occupant(territory).into(),
            after: war.board().occupant(territory).into(),
        });
        add(&mut self.truth, [Sighting::Resignation(player)], changes);
        self.add_seen(war);
    }

    fn add_seen(&mut self, war: &War) {
        for (turns, known) in self.seen.iter_mut().zip(war.fog().all()) {
            add(turns, known.sightings().iter().copied(), known.changes().iter().copied());
        }
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Turns> {
        [&mut self.truth].into_iter().chain(&mut self.seen)
    }
}

/// The changes go with the first of the sightings.
fn add(
    turns: &mut Turns,
    sightings: impl IntoIterator<Item = Sighting>,
    mut changes: impl Iterator<Item = MapChange>,
) {
    let Some(log) = turns.last_mut().map(Arc::make_mut) else { return };
    for sighting in sightings {
        log.steps.push(Step { sighting, changes: changes.by_ref().collect() });
    }
}

pub fn standings(board: &Board, players: usize) -> Vec<Standing> {
    PlayerId::all(players).map(|player| board.standing(player)).collect()
}
