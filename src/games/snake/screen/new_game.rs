//! The dialog that chooses the next game.

use super::{Mode, NewGame, Play, SnakeScreen, scores, table};
use crate::games::snake::battle::{BattleSetup, DEFAULT_WINS, MAX_AT_KEYBOARD, Player, snake_name};
use crate::games::snake::computer::Skill;
use crate::games::snake::options::{Level, Options, Wins};
use crate::games::snake::rules::arena::MAX_SNAKES;
use crate::games::snake::stage::{Campaign, Stage};
use crate::screen::{Context, DialogResult, Route};
use crate::text::words;
use crate::ui::{Answers, FieldId, Form};

const MODES: [(Mode, &str, &str); 4] = [
    (
        Mode::Arcade,
        "arcade",
        "Plenty of food and bonuses, on a board that is the same in every window.",
    ),
    (Mode::Stages, "stages", "Mazes of rising difficulty, with three lives."),
    (
        Mode::Battle,
        "battle",
        "Up to four snakes: the computer, two people here, or friends over ssh.",
    ),
    (Mode::Classic, "classic", "The board and the rules are yours to set, in the options."),
];
const FIRST_BATTLE: [Player; 3] =
    [Player::Person, Player::Computer(Skill::Easy), Player::Computer(Skill::Medium)];

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("A battle needs at least two snakes.")]
    TooFewSnakes,
    #[error("The keyboard has keys for two people.")]
    TooManyPeople,
    #[error("Type the path of a stage's file.")]
    NoFile,
}

/// Who has one of a battle's seats.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SeatChoice {
    Here(Player),
    Friend,
    Nobody,
}

/// Makes the condition that shows a field for some kinds of game.
fn mode_is(mode: &FieldId<Mode>, modes: &'static [Mode]) -> impl Fn(&Answers) -> bool + use<> {
    let mode = mode.clone();
    move |answers| modes.contains(&answers.get(&mode))
}

pub fn ask(screen: &SnakeScreen, cx: &mut Context) {
    let mut form = Form::new("New game", "start");
    let at_stake = screen.solo().map_or(0, |runner| runner.points_at_stake());
    let mode = form
        .add_choice("Game", MODES.map(|it| it.0), screen.mode(), |&mode| MODES[mode as usize].1)
        .notes(MODES.map(|(mode, _, note)| match mode == screen.mode() && at_stake > 0 {
            true => format!("The {at_stake} points of the present game will set no high score."),
            false => note.to_owned(),
        }))
        .id();
    let level = form
        .add_choice("Level", Level::all(), screen.options.level, |level| level.get())
        .note("Higher is faster.")
        .shown_if(mode_is(&mode, &[Mode::Arcade, Mode::Battle, Mode::Classic]))
        .id();
    let speed_up = form
        .add_switch("Speed up", screen.options.speed_up)
        .note("Each meal makes the snake a little faster.")
        .shown_if(mode_is(&mode, &[Mode::Arcade, Mode::Classic]))
        .id();
    let stage = StageFields::add(&mut form, &mode, cx);
    let battle = BattleFields::add(&mut form, &mode, &screen.play);

    cx.open_form(form, move |screen: &mut SnakeScreen, answers, cx| {
        let (level, speed_up) = (answers.get(&level), answers.get(&speed_up));
        match answers.get(&mode) {
            Mode::Arcade => screen.start_with(
                Options { level, speed_up, ..screen.options },
                NewGame::Arcade,
                cx,
            ),
            Mode::Classic => screen.start_with(
                Options { level, speed_up, ..screen.options },
                NewGame::Classic,
                cx,
            ),
            Mode::Stages => stage.start(screen, answers, cx)?,
            Mode::Battle => battle.start(screen, level, answers, cx)?,
        }
        Ok(())
    });
}

struct StageFields {
    /// `None` for a file.
    number: FieldId<Option<usize>>,
    file: FieldId<String>,
}

impl StageFields {
    fn add(form: &mut Form, mode: &FieldId<Mode>, cx: &mut Context) -> Self {
        let count = Stage::bundled_count();
        let reached = (scores::last_cleared_stage(cx) + 1).min(count);
        let name = |number: &Option<usize>| match number.zip(number.and_then(Stage::bundled)) {
            Some((number, stage)) => format!("{number} {}", stage.name()),
            None => "from a file".to_owned(),
        };
        let number = form
            .add_choice("Stage", (1..=reached).map(Some).chain([None]), Some(reached), name)
            .note(format!(
                "Clearing a stage opens the next. You have reached {reached} of {count}."
            ))
            .shown_if(mode_is(mode, &[Mode::Stages]))
            .id();
        let (is_stages, chosen) = (mode_is(mode, &[Mode::Stages]), number.clone());
        let file = form
            .add_path("File", "", "its path")
            .note("A stage of your own. The help says how to write one.")
            .shown_if(move |answers| is_stages(answers) && answers.get(&chosen).is_none())
            .id();
        Self { number, file }
    }

    fn start(&self, screen: &mut SnakeScreen, answers: &Answers, cx: &mut Context) -> DialogResult {
        if let Some(campaign) = answers.get(&self.number).and_then(Campaign::bundled) {
            screen.start(NewGame::Stages(campaign), cx);
            return Ok(());
        }
        let typed = answers.get(&self.file);
        if typed.is_empty() {
            return Err(Refusal::NoFile.into());
        }
        let path = words::locate(&typed, None);
        cx.load_file(
            screen,
            &typed,
            move |_| Stage::read(&path),
            |screen, stage, cx| {
                screen.start(NewGame::Stages(Campaign::new(stage?, None)), cx);
                Ok(())
            },
        )
    }
}

struct BattleFields {
    seats: [FieldId<SeatChoice>; MAX_SNAKES],
    wins: FieldId<Wins>,
}

impl BattleFields {
    fn add(form: &mut Form, mode: &FieldId<Mode>, play: &Play) -> Self {
        let last = match play {
            Play::Battle(runner) => Some(runner.session.view().setup()),
            Play::Solo(_) => None,
        };
        let players = last.as_ref().map_or(&FIRST_BATTLE[..], BattleSetup::players);
        let seats = std::array::from_fn(|index| {
            let others = [SeatChoice::Friend, SeatChoice::Nobody];
            let choices = Player::all().map(SeatChoice::Here).chain(others);
            let chosen = players.get(index).copied().map_or(SeatChoice::Nobody, SeatChoice::Here);
            form.add_choice(&snake_name(index), choices, chosen, |choice| match choice {
                SeatChoice::Here(player) => player.name(),
                SeatChoice::Friend => "a friend",
                SeatChoice::Nobody => "nobody",
            })
            .note("A person here, the computer at one of three levels, or a friend who joins with one ssh command.")
            .shown_if(mode_is(mode, &[Mode::Battle]))
            .id()
        });
        let wins = last.as_ref().map_or(DEFAULT_WINS, |setup| setup.wins);
        let wins = form
            .add_choice("Rounds to win", Wins::all(), wins, |wins| wins.get())
            .note("The last snake alive wins a round, or the longest when time is up.")
            .shown_if(mode_is(mode, &[Mode::Battle]))
            .id();
        Self { seats, wins }
    }

    fn start(
        &self,
        screen: &mut SnakeScreen,
        level: Level,
        answers: &Answers,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let mut seats = Vec::from_iter(self.seats.iter().map(|seat| answers.get(seat)));
        seats.retain(|&seat| seat != SeatChoice::Nobody);
        let people = seats.iter().filter(|&&seat| seat == SeatChoice::Here(Player::Person));
        if people.count() > MAX_AT_KEYBOARD {
            return Err(Refusal::TooManyPeople);
        }
        let players = seats.iter().map(|&seat| match seat {
            SeatChoice::Here(player) => player,
            _ => Player::Person,
        });
        let setup = BattleSetup::new(players.collect(), answers.get(&self.wins), level)
            .map_err(|_| Refusal::TooFewSnakes)?;
        if seats.contains(&SeatChoice::Friend) {
            let plan = table::plan(setup, |seat| seats[seat.index()] == SeatChoice::Friend);
            cx.navigate(Route::Invite(plan));
        } else {
            screen.start_with(Options { level, ..screen.options }, NewGame::Battle(setup), cx);
        }
        Ok(())
    }
}
