//! WTHOR, the binary format of the French federation's archive.

use encoding_rs::WINDOWS_1252;

use super::{Fault, Listing, Listings};
use crate::games::othello::Square;
use crate::session::{Source, text};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// A game's tournament, players and scores come before its moves.
const MOVES_AT: usize = 8;
const NAME_BYTES: usize = 20;

pub fn read(source: &Source) -> Option<Listings<'_>> {
    let (header, games) = source.bytes().split_first_chunk::<HEADER_BYTES>()?;
    // It opens with the century, year, month and day on which it was written.
    let [19..=21, 0..=99, 1..=12, 1..=31, a, b, c, d, 0, 0, _, _, size, ..] = *header else {
        return None;
    };
    if !matches!(size, 0 | 8) {
        let fault = Fault::Variant(format!("a board of {size}x{size}"));
        return Some(Box::new([unreadable(fault)].into_iter()));
    }
    let names = ["WTHOR.JOU", "wthor.jou", "WTHOR.jou"]
        .iter()
        .find_map(|name| Source::read(&source.folder()?.join(name)).ok());
    let name_of = move |index: [u8; 2]| {
        let at = HEADER_BYTES + NAME_BYTES * usize::from(u16::from_le_bytes(index));
        let name =
            names.as_ref()?.bytes().get(at..at + NAME_BYTES)?.split(|&byte| byte == 0).next()?;
        Some(text::clean(&WINDOWS_1252.decode_without_bom_handling(name).0).into_owned())
    };

    let promised = u32::from_le_bytes([a, b, c, d]) as usize;
    let is_short = games.len() / GAME_BYTES < promised && games.len() % GAME_BYTES == 0;
    let missing = is_short.then(|| {
        unreadable(Fault::AtNextMove(format!("the file is cut short; expected {promised} games")))
    });
    let listings = games.chunks(GAME_BYTES).map(move |game| read_game(game, &name_of));
    Some(Box::new(listings.chain(missing)))
}

fn unreadable(fault: Fault) -> Listing {
    Listing { fault: Some(fault), ..Listing::default() }
}

fn read_game(bytes: &[u8], name_of: impl Fn([u8; 2]) -> Option<String>) -> Listing {
    let mut game = Listing::default();
    if let [_, _, black_low, black_high, white_low, white_high, black_discs, ..] = *bytes {
        game.names = [[black_low, black_high], [white_low, white_high]]
            .map(|index| name_of(index).unwrap_or_default());
        game.margin = Some(2 * i32::from(black_discs) - 64);
    }
    // A move is ten times its row plus its column, each counted from 1.
    for &byte in bytes.iter().skip(MOVES_AT).take_while(|&&byte| byte != 0) {
        let Some(square) = Square::new((byte % 10).wrapping_sub(1), (byte / 10).wrapping_sub(1))
        else {
            game.fault = Some(Fault::AtNextMove(format!(
                "found the byte {byte}; expected a square from 11 to 88"
            )));
            return game;
        };
        game.plies.push(Some(square));
    }
    if bytes.len() < GAME_BYTES {
        game.fault = Some(Fault::AtNextMove(format!(
            "the file is cut short; expected {GAME_BYTES} bytes for a game"
        )));
    }
    game
}
