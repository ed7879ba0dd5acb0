//! Two screens on two seats of one game.

use super::WarzoneScreen;
use super::tests::{at_table, orders};
use crate::games::warzone::runner::SessionFactory;
use crate::games::warzone::tests::DUEL;
use crate::screen::GameScreen;
use crate::session::{Seat, SessionHandle};
use crate::testing::Harness;

/// An application of its own for one seat, with the console in focus.
pub(super) fn join(game: &SessionHandle<super::Engine>, seat: usize) -> Harness {
    let mut app = Harness::new("warzone");
    app.resize(160, 48).with_screen(|screen: &mut WarzoneScreen, cx| {
        let (handle, factory) = (game.join(Seat::new(seat)), SessionFactory::new(1, None));
        *screen = WarzoneScreen::with_session(super::GameHandle::Local(handle), factory, cx);
        screen.panes.open(screen.session.borrow().view(), [], cx);
    });
    app.advance(0);
    app
}

fn ann_and_bob() -> [Harness; 2] {
    at_table(DUEL, "").screen(|host: &mut WarzoneScreen| {
        [0, 1].map(|seat| join(host.session.local().unwrap(), seat))
    })
}

#[test]
fn two_screens_share_their_moves_and_keep_their_secrets() {
    let [mut ann, mut bob] = ann_and_bob();
    ann.shows("Cards: bomb airlift").hides("diplomacy").hides("take the keyboard");
    bob.shows("diplomacy").hides("bomb").hides("take the keyboard");

    // Bob is in the middle of an order on the map while Ann gives hers.
    let before = bob.keys("<Esc><Enter>7").shows("Deploy on").buffer.clone();
    ann.keys("deploy 17 A<Enter>bomb B<Enter>advance 9 A B<Enter>move 3 2<Enter>orders<Enter>");
    ann.shows("3. bomb B");
    assert_eq!(bob.advance(0).buffer, before);

    let before = ann.buffer.clone();
    bob.keys("<Enter>:blockade D<Enter>cards<Enter>");
    assert_eq!(ann.advance(0).buffer, before);
    assert_eq!(orders(&mut ann), "deploy 17 A; advance 9 A B; bomb B");
    assert_eq!(orders(&mut bob), "deploy 7 B; blockade D");

    ann.keys("done<Enter>").hides("take the keyboard").shows("deploy 17 A");
    bob.advance(0).shows("The keyboard passes to Bob").hides("deploy 17");
    bob.keys("endissueorders<Enter>execorder<Enter>");
    ann.advance(0).shows("Ann: deploy 17 A → 17 placed").hides("blockade");
    ann.keys("endturn<Enter>").advance(10_000).shows("Bob: blockade D →").shows("turn 2");
    bob.advance(0).shows("running").advance(10_000).shows("Ann: advance 9 A B →").shows("turn 2");
}

#[test]
fn a_game_played_from_two_screens_replays() {
    let [mut ann, mut bob] = ann_and_bob();
    bob.keys("deploy 7 B<Enter>undo<Enter>").shows("no order to take back");
    bob.keys("save game.txt<Enter>").shows("can be saved once it is over");
    ann.keys("deploy 17 A<Enter>");
    let mut shared = bob.advance(0).screen(|screen: &mut WarzoneScreen| {
        let record = screen.session.record().clone();
        let mut app = Harness::new("warzone");
        app.with_screen(|screen: &mut WarzoneScreen, cx| screen.load_record(record, cx)).unwrap();
        app
    });
    assert_eq!(orders(&mut shared), "deploy 17 A");
    assert_eq!(orders(shared.keys("done<Enter>")), "deploy 7 B");
}
