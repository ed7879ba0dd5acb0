//! The fields for who plays: how many, their names and their teams.

use crate::games::warzone::engine::join_names;
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::{MAX_PLAYERS, PlayerId, Teams};
use crate::games::warzone::screen::players_dialog::describe;
use crate::games::warzone::screen::preferences::{OtherPlayer, Preferences, SeatChoice};
use crate::games::warzone::screen::turn_time::TurnTime;
use crate::ui::{Answers, FieldId, Form};

const A_FRIEND: &str = "a friend";
const MIN_PLAYERS: usize = 2;
/// The team sizes on offer. The player is in the first team.
#[rustfmt::skip]
const TEAM_SIZES: [&[u8]; 13] = [
    &[2, 1], &[1, 2],
    &[2, 2], &[3, 1], &[1, 3],
    &[3, 2], &[2, 3], &[1, 4],
    &[3, 3], &[2, 2, 2], &[4, 2], &[2, 4], &[1, 5],
];

#[derive(Clone)]
pub struct PlayerFields {
    count: FieldId<usize>,
    name: FieldId<String>,
    others: Vec<(FieldId<SeatChoice>, FieldId<String>)>,
    /// A field for each number of players, from [`MIN_PLAYERS`].
    teams: Vec<FieldId<Teams>>,
    is_onlooker: FieldId<bool>,
    turn_time: FieldId<TurnTime>,
}

impl PlayerFields {
    pub fn add(form: &mut Form, preferences: &Preferences) -> Self {
        let counts = MIN_PLAYERS..=MAX_PLAYERS;
        let count = form
            .add_choice("Players", counts.clone(), preferences.others.len() + 1, usize::clone)
            .note("With three or more, they can play in teams.")
            .id();
        let name = form.add_text("Your name", &preferences.name, "optional").id();
        let others = (MIN_PLAYERS..=MAX_PLAYERS).map(|number| {
            let other = preferences.others.get(number - MIN_PLAYERS).or(preferences.others.last());
            let is_new = number > preferences.others.len() + 1;
            let other =
                other.filter(|it| !is_new || it.choice.control() != Control::Human).cloned();
            add_other(form, number, other.unwrap_or_default(), &count)
        });
        let others: Vec<_> = others.collect();
        let teams =
            counts.map(|players| add_teams(form, players, preferences.rules.0.teams, &count));
        let teams = teams.collect();

        let (seated, choices) = (count.clone(), others.clone());
        let has_friends = move |answers: &Answers| {
            let mut choices = choices.iter().take(answers.get(&seated) - 1);
            choices.any(|(choice, _)| answers.get(choice) == SeatChoice::Friend)
        };
        let first = |&is_onlooker: &bool| if is_onlooker { "a friend's" } else { "yours" };
        let is_onlooker = form
            .add_choice("Your seat", [false, true], preferences.is_onlooker, first)
            .note("If a friend has your seat, you look on and see what everyone may see.")
            .shown_if(has_friends.clone())
            .id();
        let mut times = TurnTime::usual().to_vec();
        if !times.contains(&preferences.turn_time) {
            times.push(preferences.turn_time);
        }
        let turn_time = form
            .add_choice("Turn time", times, preferences.turn_time, TurnTime::clone)
            .note("When it is up, the lists run as they stand.")
            .shown_if(has_friends)
            .id();
        Self { teams, count, name, others, is_onlooker, turn_time }
    }

    pub fn is_onlooker(&self, answers: &Answers) -> bool {
        answers.get(&self.is_onlooker)
    }

    pub fn turn_time(&self, answers: &Answers) -> TurnTime {
        answers.get(&self.turn_time)
    }

    pub fn name(&self, answers: &Answers) -> String {
        answers.get(&self.name)
    }

    pub fn others(&self, answers: &Answers) -> Vec<OtherPlayer> {
        let seated = self.others.iter().take(answers.get(&self.count) - 1);
        let others = seated.map(|(choice, name)| match answers.get(choice) {
            choice @ SeatChoice::Human => OtherPlayer { name: answers.get(name), choice },
            choice => OtherPlayer { name: String::new(), choice },
        });
        others.collect()
    }

    pub fn teams(&self, answers: &Answers) -> Teams {
        answers.get(&self.teams[answers.get(&self.count) - MIN_PLAYERS])
    }
}

fn add_other(
    form: &mut Form,
    number: usize,
    other: OtherPlayer,
    count: &FieldId<usize>,
) -> (FieldId<SeatChoice>, FieldId<String>) {
    let count = count.clone();
    let is_seated = move |answers: &Answers| number <= answers.get(&count);
    let label = format!("Player {number}");
    let choice = form
        .add_choice(&label, SeatChoice::all(), other.choice, |choice| match choice {
            SeatChoice::Friend => A_FRIEND,
            _ => choice.control().name(),
        })
        .notes(SeatChoice::all().map(|choice| match choice {
            SeatChoice::Friend => "A person elsewhere, who joins with one ssh command.",
            _ => describe(choice.control()),
        }))
        .shown_if(is_seated.clone())
        .id();
    let chosen = choice.clone();
    let name = form
        .add_text("  Name", &other.name, "optional")
        .shown_if(move |answers| is_seated(answers) && answers.get(&chosen) == SeatChoice::Human)
        .id();
    (choice, name)
}

fn add_teams(
    form: &mut Form,
    players: usize,
    chosen: Teams,
    count: &FieldId<usize>,
) -> FieldId<Teams> {
    let usual = TEAM_SIZES.into_iter().filter_map(Teams::of_sizes);
    let mut choices = Vec::from_iter([Teams::NONE].into_iter().chain(usual));
    if !choices.contains(&chosen) {
        choices.push(chosen);
    }
    choices.retain(|&teams| teams == Teams::NONE || teams.sizes().sum::<usize>() == players);
    let (count, has_choice) = (count.clone(), choices.len() > 1);
    form.add_choice("Teams", choices.clone(), chosen, |&teams| match teams {
        Teams::NONE => "none".to_owned(),
        _ => Vec::from_iter(teams.sizes().map(|size| size.to_string())).join("v"),
    })
    .notes(choices.into_iter().map(describe_teams))
    .shown_if(move |answers| has_choice && answers.get(&count) == players)
    .id()
}

fn describe_teams(teams: Teams) -> String {
    if teams == Teams::NONE {
        return "Everyone plays alone.".to_owned();
    }
    let name = |player: PlayerId| match player.index() {
        0 => "You".to_owned(),
        index => format!("player {}", index + 1),
    };
    let mut names = PlayerId::all(MAX_PLAYERS).map(name);
    let sides = teams.sizes().map(|size| {
        join_names(Vec::from_iter(names.by_ref().take(size)).iter().map(String::as_str))
    });
    format!("{}. A team shares its sight and its victory.", Vec::from_iter(sides).join(" against "))
}
