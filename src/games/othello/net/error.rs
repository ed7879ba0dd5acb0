//! Why a network game cannot be opened, and why a player's line is refused.

use std::io;

use crate::games::othello::Color;
use crate::games::othello::game::PlayError;
use crate::runtime::listen::AddressError;

/// Short enough that a remark always fits on one line of the wire.
pub const MAX_REMARK_CHARACTERS: usize = 240;
pub const WAITING: &str = "Waiting for another player to connect...";

/// Why hosting or joining failed before a connection was made.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("There is no unfinished game to resume. Leave out --resume to host a new one.")]
    NothingToResume,
    #[error("A table of Othello is open. Close it first, with F5 in the Othello tab.")]
    AtTable,
    #[error(transparent)]
    Address(#[from] AddressError),
    #[error("The connection to {host} was refused: nobody is hosting on port {port}.")]
    Refused { host: String, port: u16 },
    #[error("{host} did not answer on port {port}. A firewall may be in the way.")]
    TimedOut { host: String, port: u16 },
    #[error("Cannot reach {host} on port {port}: {cause}.")]
    Unreachable { host: String, port: u16, cause: io::ErrorKind },
}

/// Why a line that a player typed did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("In a network game, /hint is the only help.")]
    NoEngine,
    #[error("Only the host can send a player away.")]
    HostOnly,
    #[error("Did you mean \"{0}\"? To send that as table talk, put a space after the slash.")]
    Mistyped(&'static str),
    #[error("That line is longer than the limit of 1 KiB.")]
    TooLong,
    #[error("The link is down, so that was not sent.")]
    LinkDown,
    #[error("That is not the secret of this game.")]
    WrongSecret,
    #[error("You are at the table already.")]
    AlreadySeated,
    #[error("{WAITING}")]
    NoGuestYet,
    #[error("The game is over. Type /rematch or /quit.")]
    GameOver,
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("Nobody is there to hear it.")]
    NobodyToHear,
    #[error("Type your table talk after the slash.")]
    EmptyRemark,
    #[error("Table talk is limited to {MAX_REMARK_CHARACTERS} characters.")]
    LongRemark,
    #[error("A rematch has to wait until this game is over.")]
    EarlyRematch,
    #[error("{0} is not at the table.")]
    Absent(Color),
    #[error("{0} has moved, so the seat is theirs. /quit ends the game.")]
    SeatIsClaimed(Color),
    #[error("Nobody is at the table.")]
    NobodyToKick,
}
