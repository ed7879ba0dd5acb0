//! The reason for a hint, in a few words.

use crate::games::warzone::computer::Reason;
use crate::games::warzone::map::Map;

/// A phrase that can follow the order.
pub fn reason(map: &Map, reason: Reason) -> String {
    let name = |continent| map.continent(continent).name();
    match reason {
        Reason::Start(continent) => {
            let (bonus, size) =
                (map.continent(continent).bonus(), map.continent(continent).territories().len());
            format!("for a start in {}: {bonus:+} for holding {size}", name(continent))
        }
        Reason::Complete(continent) => format!("to complete {}", name(continent)),
        Reason::Break(continent) => format!("to break {}", name(continent)),
        Reason::WorkTowards(continent) => format!("to work towards {}", name(continent)),
        Reason::WeakenOpponent => "to push a rival back".to_owned(),
        Reason::Gamble => "in case its armies leave".to_owned(),
        Reason::ClearTheWay => "to clear the way".to_owned(),
        Reason::PrepareAttack(target) => format!("to attack {}", map.territory(target).name()),
        Reason::GuardContinent(continent) => format!("to guard {}", name(continent)),
        Reason::GuardBorder => "to hold the border".to_owned(),
        Reason::BuildUp => "to build up for next turn".to_owned(),
        Reason::ReachTheFront => "to bring idle armies forward".to_owned(),
        Reason::HelpTeammate => "as your teammate can use them".to_owned(),
        Reason::HalveArmy => "to halve the army there".to_owned(),
        Reason::BlockTheWay => "to block a rival's way".to_owned(),
        Reason::StopAttacks => "to stop their attacks this turn".to_owned(),
    }
}
