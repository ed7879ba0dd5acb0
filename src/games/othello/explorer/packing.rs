//! A game in a byte for each move. One that starts elsewhere has its position before the moves.

use crate::collection::{Field, PackedGame, PackedGames};
use crate::games::othello::notation::{self, ParsedGame};
use crate::games::othello::state::GameState;
use crate::games::othello::{Color, Position, Square, Squares, file};
use crate::session::{GameStatus, Script};
use crate::text::Source;

/// The first byte of a game with a start of its own, plus the side to move. No square has it.
const START_MARK: u8 = 64;

pub fn list(source: &Source) -> Option<PackedGames<'_>> {
    let games = notation::read(source)?.zip(1..);
    Some(Box::new(games.map(|(game, number)| pack(&game, source, number))))
}

pub fn pack(game: &ParsedGame, source: &Source, number: usize) -> PackedGame {
    let (result, status, moves) = match last_position(game) {
        Some(end) => {
            let (result, status) = result(game, end);
            (result, status, encode(game))
        }
        None => (GameStatus::Unreadable.word().to_owned(), GameStatus::Unreadable, Box::default()),
    };
    let details = &game.details;
    let [black, white] = Color::ALL.map(|color| details.player(color));
    let fields = [black, white, &result, details.event(), details.date()];
    let packed = PackedGame::of_fields(fields, status, moves);
    if status == GameStatus::Unreadable || game.tree.is_some() || !game.warnings.is_empty() {
        return packed.with_script(file::script(game, source, number));
    }
    packed
}

pub fn unpack(packed: &PackedGame) -> Script {
    let mut game = ParsedGame::default();
    if let Some((start, moves)) = decode(packed) {
        game.start = Some(start).filter(|&start| start != Position::START);
        game.plies = moves.iter().map(|&index| square(index)).collect();
    }
    game.details.set_player(Color::Black, packed.get(Field::FirstPlayer));
    game.details.set_player(Color::White, packed.get(Field::SecondPlayer));
    game.details.set_event(packed.get(Field::Event));
    game.details.set_date(packed.get(Field::Date));
    file::script(&game, &Source::new("", Vec::new()), 1)
}

pub(super) fn square(index: u8) -> Option<Square> {
    Square::new(index % 8, index / 8)
}

/// Plays `square`, after a pass if that is forced. Only a move that fails looks for a pass.
pub(super) fn play(position: &mut Position, square: Square) -> Option<()> {
    if position.play(square).is_err() {
        position.pass().ok()?;
        position.play(square).ok()?;
    }
    Some(())
}

/// `None` if the game cannot be played.
fn last_position(game: &ParsedGame) -> Option<Position> {
    if game.fault.is_some() || game.plies.contains(&None) {
        return game.replay().ok().map(|board| board.position);
    }
    let mut position = game.start.unwrap_or(Position::START);
    game.plies.iter().flatten().try_for_each(|&square| play(&mut position, square))?;
    Some(position)
}

/// The board decides a finished game, and the file one that stops early.
fn result(game: &ParsedGame, end: Position) -> (String, GameStatus) {
    if end.is_over() {
        let [black, white] = GameState { position: end, ..GameState::default() }.final_counts();
        return (format!("{black}-{white}"), GameStatus::of_lead(black.cmp(&white)));
    }
    match game.margin.map(|margin| margin.cmp(&0)).or(game.lead).map(GameStatus::of_lead) {
        Some(status) => (status.score().to_owned(), status),
        None => ("*".to_owned(), GameStatus::Unfinished),
    }
}

fn encode(game: &ParsedGame) -> Box<[u8]> {
    let mut bytes = Vec::with_capacity(game.plies.len());
    if let Some(start) = game.start.filter(|&start| start != Position::START) {
        bytes.push(START_MARK + start.turn() as u8);
        bytes.extend(Color::ALL.iter().flat_map(|&color| start.discs(color).0.to_le_bytes()));
    }
    bytes.extend(game.plies.iter().flatten().map(|square| square.index()));
    bytes.into()
}

/// The start and the indices of the squares played; `None` for a game that cannot be played.
pub(super) fn decode(game: &PackedGame) -> Option<(Position, &[u8])> {
    match &*game.moves {
        _ if game.status == GameStatus::Unreadable => None,
        [mark, rest @ ..] if *mark >= START_MARK => {
            let (black, rest) = rest.split_first_chunk()?;
            let (white, moves) = rest.split_first_chunk()?;
            let [black, white] = [black, white].map(|&bytes| Squares(u64::from_le_bytes(bytes)));
            let turn = *Color::ALL.get(usize::from(mark - START_MARK))?;
            Some((Position::new(black, white, turn)?, moves))
        }
        moves => Some((Position::START, moves)),
    }
}
