//! Computer players.

mod aggressive;

use super::rules::{Order, Outlook};

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Aggressive,
}

impl Strategy {
    pub const ALL: [Self; 1] = [Self::Aggressive];
    /// Who plays a seat for which no strategy is named. Records hold the choice, so it may change.
    pub const OPPONENT: Self = Self::Aggressive;
    /// Whose orders are suggested to humans. Records hold the orders, so it may change too.
    pub const ADVISER: Self = Self::Aggressive;

    pub fn name(self) -> &'static str {
        match self {
            Self::Aggressive => "aggressive",
        }
    }

    /// Appends to `plan` the orders that complete the turn, after any that are already listed.
    pub fn plan(self, outlook: &Outlook<'_>, plan: &mut Vec<Order>) {
        match self {
            Self::Aggressive => aggressive::plan(outlook, plan),
        }
    }
}
