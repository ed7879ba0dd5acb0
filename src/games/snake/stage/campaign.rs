//! A game that goes from stage to stage on one set of lives.

use std::ops::RangeInclusive;

use super::Stage;

const FIRST_LIVES: u8 = 3;
/// Each cleared stage gives a life, up to this many.
const MAX_LIVES: u8 = 5;

#[derive(Clone, Debug)]
pub struct Campaign {
    pub stage: Stage,
    /// The numbers of this stage and of the last. A player's own stage has none.
    pub numbers: Option<RangeInclusive<usize>>,
    pub lives: u8,
    /// A lost life keeps the meals of the stage, and its points.
    pub meals: usize,
    pub points: u64,
}

impl Campaign {
    pub fn new(stage: Stage, numbers: Option<RangeInclusive<usize>>) -> Self {
        Self { stage, numbers, lives: FIRST_LIVES, meals: 0, points: 0 }
    }

    /// The bundled stages, from `number` on.
    pub fn bundled(number: usize) -> Option<Self> {
        Some(Self::new(Stage::bundled(number)?, Some(number..=Stage::bundled_count())))
    }

    pub fn number(&self) -> Option<usize> {
        self.numbers.as_ref().map(|numbers| *numbers.start())
    }

    pub fn next_number(&self) -> Option<usize> {
        self.numbers.clone()?.nth(1)
    }

    pub fn meals_left(&self) -> usize {
        self.stage.goal().saturating_sub(self.meals)
    }

    pub fn is_cleared(&self) -> bool {
        self.meals_left() == 0
    }

    pub fn is_won(&self) -> bool {
        self.is_cleared() && self.next_number().is_none()
    }

    /// Goes on to `stage`, which has the next number.
    pub fn advance(&mut self, stage: Stage) {
        let mut numbers = self.numbers.take();
        numbers.as_mut().and_then(Iterator::next);
        *self = Self { lives: (self.lives + 1).min(MAX_LIVES), ..Self::new(stage, numbers) };
    }

    /// The campaign to play once this one is over: from the stage that it reached, unless it was won.
    pub fn again(&self) -> Self {
        let from_the_first = Self::bundled(1).filter(|_| self.is_won() && self.numbers.is_some());
        from_the_first.unwrap_or_else(|| Self::new(self.stage.clone(), self.numbers.clone()))
    }

    /// Such as `Stage 3: Crossroads`.
    pub fn title(&self) -> String {
        match self.number() {
            Some(number) => format!("Stage {number}: {}", self.stage.name()),
            None => self.stage.name().to_owned(),
        }
    }
}
