use super::*;
use crate::games::othello::setup::Endpoint;

fn place(square: &str) -> Command {
    Command::Place(square.parse().unwrap())
}

#[test]
fn a_move_from_the_wrong_seat_is_refused_and_leaves_no_trace() {
    let mut session = Session::<OthelloGame>::new(Setup::default(), 0);
    assert_eq!(session.play(seat_of(Color::White), &place("d3")), Err(PlayError::NotYourTurn));
    assert!(session.record().is_empty() && session.game().board.plies.is_empty());
    session.play(seat_of(Color::Black), &place("d3")).unwrap();
    assert_eq!(session.record().moves().collect::<Vec<_>>(), ["D3"]);
}

#[test]
fn events_are_worded_as_they_happened_even_after_later_moves() {
    let mut session = Session::<OthelloGame>::new(Setup::default(), 0);
    let replies = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"]
        .map(|line| session.play_line(line).unwrap());
    let words = |index: usize| session.game().word_all(&replies[index].events);
    assert_eq!(words(0)[0].text, "Black's move: D3  Score: Black 4  White 1.");
    assert_eq!(words(8)[1].text, "Game over. Black wins 13-0.");
}

#[test]
fn only_a_network_game_can_be_quit_and_only_once() {
    let quit = Command::Quit(Color::White);
    let mut local = Session::<OthelloGame>::new(Setup::default(), 0);
    assert_eq!(local.play(Seat::FIRST, &quit), Err(PlayError::CannotQuit));

    let endpoint = Some(Endpoint::Host { port: 1, bind: None });
    let mut hosted = Session::<OthelloGame>::new(Setup { endpoint, ..Setup::default() }, 0);
    hosted.play(Seat::FIRST, &quit).unwrap();
    assert!(hosted.record().to_string().ends_with("[moves]\nquit White\n[end]\n"));
    assert_eq!(hosted.play(Seat::FIRST, &quit), Err(PlayError::CannotQuit));
    assert_eq!(hosted.play(Seat::FIRST, &place("d3")), Err(PlayError::Over));
}
