//! The sound effects, and which one a move plays.

use crate::games::warzone::engine::{Event, View};
use crate::games::warzone::rules::{Effect, Executed, Sighting};
use crate::runtime::Wave::{Bell, Noise};
use crate::runtime::{Beep, Sound};

const BATTLE: Sound = Sound(&[
    Beep::new(Noise, 900.0, 0, 90),
    Beep::new(Noise, 600.0, 80, 90),
    Beep::new(Noise, 400.0, 170, 220).sliding_to(120.0),
]);
const CAPTURE: Sound = Sound(&[
    Beep::new(Noise, 500.0, 0, 110),
    Beep::new(Bell, 392.0, 90, 120),
    Beep::new(Bell, 587.0, 190, 260),
]);
const CARD: Sound = Sound(&[Beep::new(Noise, 3000.0, 0, 50), Beep::new(Bell, 880.0, 40, 140)]);

/// The sound of the most important event of a move.
pub fn of_move(events: &[Event], view: View<'_>) -> Option<Sound> {
    let teams = view.rules().teams;
    let is_human = |player| view.humans_here().any(|human| human == player);
    let heard = events.iter().filter_map(|event| match *event {
        Event::Won(winner)
            if teams.team_of(winner).iter().any(is_human) || view.humans_here().count() == 0 =>
        {
            Some((4, Sound::WIN))
        }
        Event::Won(_) => Some((4, Sound::LOSS)),
        Event::Ran(Executed { eliminated: Some(loser), .. })
        | Event::Saw { sighting: Sighting::Elimination(loser), .. }
            if is_human(loser) =>
        {
            Some((3, Sound::LOSS))
        }
        Event::Drew(player) | Event::CardReceived { player, .. } if is_human(player) => {
            Some((0, CARD))
        }
        _ => {
            let seen = event.sighting()?;
            match (seen.effect(), seen) {
                (Some(Effect::Fought { battle, .. }), _) => {
                    let is_won = battle.is_capture() && seen.player().is_some_and(is_human);
                    Some(if is_won { (2, CAPTURE) } else { (1, BATTLE) })
                }
                (_, Sighting::Order { order, .. }) => order.card().map(|_| (0, CARD)),
                _ => None,
            }
        }
    });
    heard.max_by_key(|&(priority, _)| priority).map(|(_, sound)| sound)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::warzone::tests::{DUEL, dealt};

    #[test]
    fn a_move_is_heard_as_its_most_important_event() {
        let cases: [(&[&str], _); 6] = [
            (&["deploy all A"], None),
            (&["deploy all A", "bomb B", "endturn"], Some(CARD)),
            (&["deploy all A", "advance 1 A B", "done", "deploy all B", "endturn"], Some(BATTLE)),
            (&["deploy all A", "advance 9 A B", "done", "deploy all D", "endturn"], Some(CAPTURE)),
            (&["endissueorders", "win"], Some(Sound::WIN)),
            (&["endissueorders", "strategy Ann aggressive", "win"], Some(Sound::LOSS)),
        ];
        for (commands, sound) in cases {
            let mut game = dealt(DUEL);
            let (last, earlier) = commands.split_last().unwrap();
            game.all(earlier);
            let events = game.0.session.play_line(last).unwrap().events;
            assert_eq!(of_move(&events, game.view()), sound, "{commands:?}");
        }
    }
}
