//! Choosing a move by typing its name.

use super::history::MoveHistory;

/// The start of a move's name, in lower case.
#[derive(Default)]
pub struct TypedName(String);

/// What came of a typed character.
pub enum NameMatch<M> {
    None,
    /// The first legal move whose name starts so.
    Prefix(M),
    Whole(M),
}

impl TypedName {
    /// Adds `letter` to the name. If no legal move's name starts so, `letter` starts a new name.
    pub fn push<G: MoveHistory>(&mut self, letter: char, game: &G) -> NameMatch<G::Move> {
        let so_far = std::mem::take(&mut self.0);
        for typed in [format!("{so_far}{letter}"), letter.to_string()] {
            for legal in game.legal_moves() {
                let name = game.move_name(legal).to_lowercase();
                if name == typed {
                    return NameMatch::Whole(legal);
                } else if name.starts_with(&typed) {
                    self.0 = typed;
                    return NameMatch::Prefix(legal);
                }
            }
        }
        NameMatch::None
    }
}
