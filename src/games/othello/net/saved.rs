//! Finding the network game to take up again.

use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::Endpoint;
use crate::session::{Game, Record, Session};
use crate::store::Store;

/// How far back to look, so that a long history does not slow the start.
const RECENT_GAMES: usize = 200;

type Earlier = Session<OthelloGame>;

/// The game that sitting down at `endpoint` carries on with: for a host only if asked to `resume`,
/// for a guest whenever it has one unfinished there. `open` is the game in this copy's tab.
pub fn game_to_resume(
    endpoint: &Endpoint,
    resume: bool,
    open: Option<&Earlier>,
    store: &Store,
) -> Result<Option<Earlier>, String> {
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
            let earlier = on_this_port.or_else(|| {
                latest(open, store, |found| matches!(found, Endpoint::Host { .. }))
                    .filter(is_unfinished)
            });
            earlier.map(Some).ok_or_else(|| {
                "There is no unfinished game to resume. Leave out --resume to host a new one."
                    .to_owned()
            })
        }
    }
}

/// Where the latest network game was played, if it is unfinished.
pub fn unfinished_game(open: &Earlier, store: &Store) -> Option<Endpoint> {
    latest(Some(open), store, |_| true).filter(is_unfinished)?.game().setup.endpoint.clone()
}

fn is_unfinished(session: &Earlier) -> bool {
    session.game().board.turn().is_some()
}

/// The latest game played at an end that `matches`, unless somebody quit it. Games that another
/// copy has open do not count, so that a second guest on this machine does not unseat the first.
fn latest(
    open: Option<&Earlier>,
    store: &Store,
    matches: impl Fn(&Endpoint) -> bool,
) -> Option<Earlier> {
    let wanted = |record: Record| {
        let session = Earlier::resume(record, 0).ok()?;
        let setup = &session.game().setup;
        (setup.secret.is_some() && setup.endpoint.as_ref().is_some_and(&matches)).then_some(session)
    };
    let from_store = || {
        store
            .recent_games(OthelloGame::ID)
            .into_iter()
            .take(RECENT_GAMES)
            .find_map(|saved| wanted(saved.read().ok()?).filter(|_| !store.is_in_play(&saved)))
    };
    let found = open.and_then(|open| wanted(open.record().clone())).or_else(from_store);
    found.filter(|session| session.game().board.quitter.is_none())
}
