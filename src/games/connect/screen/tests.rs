use super::*;
use crate::testing::Harness;

fn moves(app: &mut Harness) -> String {
    app.advance(0).screen(|screen: &mut ConnectScreen| screen.record().moves().collect())
}

#[test]
fn two_seats_see_each_others_moves_and_cannot_make_them() {
    let session = Session::new(Setup::BETWEEN_PEOPLE, 0);
    let [mut red, mut yellow] =
        Harness::two_seats("connect", session, |screen: &mut ConnectScreen, handle, cx| {
            screen.controller = Controller::new(handle, screen.controller.settings, cx);
        });
    yellow.keys("1").shows("Wait for your");
    red.keys("4").keys("5").shows("Wait for your").hides("u undo");
    assert!(!yellow.advance(0).shows("Yellow to move").is_idle(), "Red's disc is falling");
    yellow.keys("3");
    red.advance(500).shows("Red to move").shows("43");
    assert_eq!([moves(&mut red), moves(&mut yellow)], ["43", "43"]);
}
