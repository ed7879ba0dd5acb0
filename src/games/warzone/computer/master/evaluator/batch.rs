//! Several boards that are evaluated together.

use super::{ContinentValue, Evaluator, Holding, Threats};
use crate::games::warzone::computer::expert::step::{float, least, seat};
use crate::games::warzone::computer::master::lanes::{LANES, Lanes};
use crate::games::warzone::rules::Board;

/// More armies count as so many, so that their cube fits a float.
pub const MOST_ARMIES: f32 = 1e9;

/// A board in each lane, with the parts of its value.
#[derive(Clone)]
pub struct Batch {
    pub holdings: Vec<Holding>,
    pub threats: Vec<Threats>,
    pub continents: Vec<ContinentValue>,
    pub all_continents: ContinentValue,
}

impl Batch {
    /// The same board in every lane.
    pub fn of(evaluator: &Evaluator<'_>, board: &Board) -> Self {
        let map = evaluator.map;
        let holdings = Vec::from_iter(map.territories().map(|at| {
            let armies = least(float(board.armies(at)), MOST_ARMIES);
            evaluator.holding(at, f32::from(seat(board.owner(at))).into(), armies.into())
        }));
        let threats = map.territories().map(|at| evaluator.threats(&holdings, at)).collect();
        let mut batch =
            Self { holdings, threats, continents: Vec::new(), all_continents: Default::default() };
        batch.continents = map.continents().map(|id| evaluator.continent(&batch, id)).collect();
        batch.add_up_continents();
        batch
    }

    pub fn add_up_continents(&mut self) {
        self.all_continents = ContinentValue::default();
        self.continents.iter().for_each(|value| self.all_continents.add(value, 1.0));
    }

    /// Of the average lane.
    pub fn value(&self) -> f32 {
        let territories = self.threats.iter().map(|threats| threats.value);
        territories.chain([self.all_continents.total()]).map(Lanes::sum).sum::<f32>() / LANES as f32
    }
}
