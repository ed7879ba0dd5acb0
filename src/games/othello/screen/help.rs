//! The tab's help page.

use super::commands::LOCAL_COMMANDS;
use crate::games::othello::net::COMMANDS;
use crate::screen::Help;

const RULES: &str = "Place a disc so that it closes a straight run of the other colour between itself and one of \
    your own. Every run that it closes turns to your colour. Black starts. A player who cannot flip anything \
    passes, and when neither can, the one with more discs wins.\n\n\
    The legal squares are marked, as are the last move, in orange or in brackets, and the discs that a move \
    at the cursor would flip. Click a square, move there \
    and press Enter, or type its name, such as d3. A new game can be against the computer at one of ten levels, \
    between two people at this keyboard, with a friend who joins by ssh, or over the network.\n\n\
    A game at this keyboard can start from eight random moves that leave neither side ahead, and can have \
    clocks. They run from the first move, gain their increment after each, and stand still while the board is \
    out of view. Whoever runs out of time loses, and no move can be taken back.\n\n\
    The list of moves is headed by the name of the opening, and p opens drills on the named openings.\n\n\
    The analysis puts on each legal square the final lead in discs that it should give the player to move. \
    It is an estimate until its panel says exact. Paste a move string, a position, a diagram, PGN, GGF or SGF \
    to open it.";

pub fn page() -> Help {
    Help::new(RULES).table("At this keyboard", LOCAL_COMMANDS).table(
        "In a network game",
        COMMANDS.into_iter().chain([("/ANYTHING ELSE", "table talk, at any time")]),
    )
}
