//! Finding the network game to resume.

use super::error::OpenError;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::Endpoint;
use crate::session::{Game, Record, Session};
use crate::store::Store;

/// How far back to look, so that a long history does not slow the start.
const RECENT_GAMES: usize = 200;

type SavedSession = Session<OthelloGame>;

/// The game to resume at `endpoint`: for a host only if asked to `resume`,
/// for a guest whenever it has one unfinished there. `open` is the game in this copy's tab.
pub fn game_to_resume(
    endpoint: &Endpoint,
    resume: bool,
    open: Option<&Record>,
    store: &Store,
) -> Result<Option<SavedSession>, OpenError> {
    match endpoint {
        Endpoint::Guest { .. } => {
            Ok(latest(open, store, |found| found == endpoint).filter(is_unfinished))
        }
        Endpoint::Host { .. } if !resume => Ok(None),
        Endpoint::Host { port: wanted, .. } => {
            let on_this_port = latest(
                open,
                store,
                |found| matches!(found, Endpoint::Host { port, .. } if port == wanted),
            );
            let on_any_port = || {
                latest(open, store, |found| matches!(found, Endpoint::Host { .. }))
                    .filter(is_unfinished)
            };
            let earlier = match on_this_port {
                Some(game) if has_moves(&game) => Some(game),
                Some(empty) => on_any_port().filter(has_moves).or(Some(empty)),
                None => on_any_port(),
            };
            earlier.map(Some).ok_or(OpenError::NothingToResume)
        }
    }
}

/// Where the latest network game was played, if it is unfinished.
pub fn unfinished_game(open: &Record, store: &Store) -> Option<Endpoint> {
    latest(Some(open), store, |_| true).filter(is_unfinished)?.game().setup.endpoint.clone()
}

fn is_unfinished(session: &SavedSession) -> bool {
    session.game().board.turn().is_some()
}

fn has_moves(session: &SavedSession) -> bool {
    !session.record().is_empty()
}

/// The latest game played at an end that `matches`, unless somebody quit it. An empty game gives
/// way to an unfinished one just before it. Games that another copy has open do not count, so that
/// a second guest on this machine does not unseat the first.
fn latest(
    open: Option<&Record>,
    store: &Store,
    matches: impl Fn(&Endpoint) -> bool,
) -> Option<SavedSession> {
    let wanted = |record: Record| {
        let session = SavedSession::resume(record, 0).ok()?;
        let setup = &session.game().setup;
        (setup.secret.is_some() && setup.endpoint.as_ref().is_some_and(&matches)).then_some(session)
    };
    let stored = std::iter::once_with(|| store.recent_games(OthelloGame::ID))
        .flatten()
        .take(RECENT_GAMES)
        .filter_map(|saved| wanted(saved.read().ok()?).filter(|_| !store.is_in_play(&saved)));
    let mut games = open.and_then(|open| wanted(open.clone())).into_iter().chain(stored);
    let mut found = games.next()?;
    if !has_moves(&found) {
        found = games.find(has_moves).filter(is_unfinished).unwrap_or(found);
    }
    found.game().board.quitter.is_none().then_some(found)
}
