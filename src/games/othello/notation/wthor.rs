//! WTHOR, the binary format of the French federation's archive.

use encoding_rs::WINDOWS_1252;

use super::{Fault, ParsedGame, ParsedGames, SyntaxError};
use crate::games::othello::{Color, Square};
use crate::text::Source;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// A game's tournament, players and scores come before its moves.
const MOVES_AT: usize = 8;

/// The file of players or of tournaments that lies beside the games.
struct Names {
    file: Option<Source>,
    name_bytes: usize,
}

impl Names {
    fn beside(source: &Source, ending: &str, name_bytes: usize) -> Self {
        let endings = [ending.to_owned(), ending.to_lowercase()];
        let mut names = ["WTHOR", "wthor", "Wthor", "WThor"]
            .into_iter()
            .flat_map(|stem| endings.iter().map(move |ending| format!("{stem}.{ending}")));
        let file = names.find_map(|name| Source::read(&source.folder()?.join(name)).ok());
        Self { file, name_bytes }
    }

    fn get(&self, index: [u8; 2]) -> String {
        let at = HEADER_BYTES + self.name_bytes * usize::from(u16::from_le_bytes(index));
        let field = self.file.as_ref().and_then(|file| file.bytes().get(at..at + self.name_bytes));
        let name = field.and_then(|field| field.split(|&byte| byte == 0).next());
        WINDOWS_1252.decode_without_bom_handling(name.unwrap_or_default()).0.into_owned()
    }
}

pub fn read(source: &Source) -> Option<ParsedGames<'_>> {
    let (header, games) = source.bytes().split_first_chunk::<HEADER_BYTES>()?;
    // It opens with the century, year, month and day on which it was written.
    let [19..=21, 0..=99, 1..=12, 1..=31, a, b, c, d, 0, 0, year_low, year_high, size, ..] =
        *header
    else {
        return None;
    };
    if !matches!(size, 0 | 8) {
        let fault = Fault::Variant(format!("a board of {size}x{size}"));
        return Some(Box::new([ParsedGame::unreadable(fault)].into_iter()));
    }
    let players = Names::beside(source, "JOU", 20);
    let tournaments = Names::beside(source, "TRN", 26);
    let year = u16::from_le_bytes([year_low, year_high]);

    let promised = u32::from_le_bytes([a, b, c, d]) as usize;
    let is_short = games.len() / GAME_BYTES < promised && games.len() % GAME_BYTES == 0;
    let missing = is_short
        .then(|| ParsedGame::unreadable(Fault::AtNextMove(SyntaxError::MissingGames(promised))));
    let games =
        games.chunks(GAME_BYTES).map(move |game| read_game(game, &players, &tournaments, year));
    Some(Box::new(games.chain(missing)))
}

fn read_game(bytes: &[u8], players: &Names, tournaments: &Names, year: u16) -> ParsedGame {
    let mut game = ParsedGame::default();
    if year != 0 {
        game.details.set_date(&year.to_string());
    }
    if let ([tournament, black, white, [black_discs, _], ..], _) = bytes.as_chunks() {
        game.details.set_event(&tournaments.get(*tournament));
        game.details.set_player(Color::Black, &players.get(*black));
        game.details.set_player(Color::White, &players.get(*white));
        game.margin = Some(2 * i32::from(*black_discs) - 64);
    }
    // A move is ten times its row plus its column, each counted from 1.
    for &byte in bytes.iter().skip(MOVES_AT).take_while(|&&byte| byte != 0) {
        let Some(square) = Square::new((byte % 10).wrapping_sub(1), (byte / 10).wrapping_sub(1))
        else {
            game.fault =
                Some(Fault::unexpected(format!("the byte {byte}"), "a square from 11 to 88"));
            return game;
        };
        game.plies.push(Some(square));
    }
    if bytes.len() < GAME_BYTES {
        game.fault = Some(Fault::AtNextMove(SyntaxError::MissingBytes(GAME_BYTES)));
    }
    game
}
