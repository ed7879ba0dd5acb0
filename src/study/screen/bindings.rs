//! The keys of the study board, and its help. The letters A to H are left for typing moves.

use super::{Mode, Studied, StudyScreen};
use crate::review::{self, Mark};
use crate::runtime::Key;
use crate::screen::{Binding, Help, keys};
use crate::session::NodeId;
use crate::study::setting_up::SettingUp;
use crate::study::traits::PositionEditor;

const STEP: &[Key] = &[Key::RIGHT, Key::LEFT, Key::char('l')];
const ARROWS: &[Key] = &[Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
const OTHER_LINE: &[Key] = &[Key::char(']'), Key::char('['), Key::PAGE_DOWN, Key::PAGE_UP];
const STEP_BACK: &[Key] = &[Key::char('h')];
const PLAY_ON: &[Key] = &[Key::char('p')];
/// The second is the replay's key, for a game in which it names no move.
const CARRY_ON: &[Key] = &[Key::char('y'), Key::char('c')];
const PROMOTE: &[Key] = &[Key::char('+')];
const DELETE: &[Key] = &[Key::DELETE, Key::BACKSPACE];
const COMMENT: &[Key] = &[Key::char(';')];
const SET_UP: &[Key] = &[Key::char('=')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];
const SWITCH_SIDE: &[Key] = &[Key::char('s')];

const ABOUT: &str = "Step through the game, or click any move in the list or the chart. To try another \
    move, click the board or type it: it becomes a variation, and the game stays as it was.\n\n\
    From its first change a study is saved among your games in the Samples tab. It never counts in \
    your results.\n\n\
    A value is exact where the search has seen every line to the end. The others are estimates: they \
    say \"about\", have tenths, and are paler in the chart.";

const MARKS: [&str; 4] = [
    "no move is better",
    "a little short of the best",
    "it gives much away, or turns a win into a draw",
    "it throws the game away",
];

pub fn help<G: Studied>(game: &G) -> Help {
    let marks = Mark::ALL.map(|mark| mark.label(usize::MAX)).into_iter().zip(MARKS);
    Help::new(format!("{ABOUT} {}", game.explain_labels())).table("Marks", marks)
}

impl<G: Studied> StudyScreen<G> {
    fn is_setting_up(&self) -> bool {
        matches!(self.mode, Mode::SettingUp(_))
    }

    pub fn is_studying(&self) -> bool {
        !self.is_setting_up()
    }

    fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing(_))
    }

    fn is_on_move(&self) -> bool {
        self.is_studying() && self.study.cursor() != NodeId::ROOT
    }

    fn is_in_variation(&self) -> bool {
        self.is_studying() && !self.tree().is_on_main_line(self.study.cursor())
    }

    fn edit(&mut self, change: impl FnOnce(&mut G::Editor)) {
        if let Mode::SettingUp(setting_up) = &mut self.mode {
            change(setting_up.edit());
        }
    }
}

pub fn all<G: Studied>() -> Vec<Binding<StudyScreen<G>>> {
    let mut bindings = setting_up();
    bindings.extend(moving());
    bindings.extend(editing());
    bindings.extend(G::study_bindings());
    bindings.push(review::new_game_binding::<_, G>());
    let practice = review::practice_bindings::<_, G>();
    bindings.extend(practice.map(|binding| binding.when(StudyScreen::is_studying)));
    bindings
}

fn moving<G: Studied>() -> Vec<Binding<StudyScreen<G>>> {
    type S<G> = StudyScreen<G>;
    vec![
        Binding::new(&[Key::SPACE], "pause", S::toggle_autoplay).when(S::is_playing),
        Binding::simple_keyed(SPEED, "speed", |screen: &mut S<G>, key| {
            if let Mode::Playing(autoplay) = &mut screen.mode {
                autoplay.change_speed(key != Key::char('-'));
            }
        })
        .when(S::is_playing)
        .named("+-")
        .explained("faster or slower, while it plays"),
        Binding::simple_keyed(STEP, "move", |screen: &mut S<G>, key| {
            screen.step(keys::direction(key).0);
        })
        .when(S::is_studying)
        .named("←→")
        .explained("the move before or after"),
        Binding::simple(STEP_BACK, "back", |screen: &mut S<G>| screen.step(-1))
            .when(|screen| screen.is_studying() && !G::HAS_LETTERS)
            .explained("the move before, unless H is a column")
            .in_help_only(),
        review::back_binding(),
        Binding::simple_keyed(OTHER_LINE, "line", |screen: &mut S<G>, key| {
            screen.switch_line(if [Key::char('['), Key::PAGE_UP].contains(&key) { -1 } else { 1 });
        })
        .when(|screen| screen.is_studying() && screen.study.nearest_branch().is_some())
        .named("[]")
        .explained("another line from the nearest branch"),
        Binding::simple(PROMOTE, "promote", |screen: &mut S<G>| screen.browse().promote())
            .when(S::is_in_variation)
            .explained("make this variation the main line"),
        Binding::new(DELETE, "delete", S::delete)
            .when(S::is_on_move)
            .offered(S::is_in_variation)
            .explained("delete this move and all that follows it"),
        Binding::simple_keyed(keys::UP_DOWN, "mistake", |screen: &mut S<G>, key| {
            screen.step_to_mistake(keys::direction(key).1);
        })
        .when(|screen| screen.is_studying() && screen.mistakes().next().is_some())
        .named("↑↓")
        .explained("the mistake before or after"),
        Binding::new(&[Key::ENTER], "retry", |screen: &mut S<G>, cx| {
            let before = screen.tree().parent(screen.study.cursor());
            screen.play_on_from(before.unwrap_or(NodeId::ROOT), G::retry_setup, cx);
        })
        .when(S::is_studying)
        .offered(|screen| {
            screen.study.review(screen.study.cursor()).is_some_and(|played| played.is_mistake())
        })
        .explained("play this move again, in a game against the computer"),
        Binding::simple(keys::ANALYSIS, "analysis", |screen: &mut S<G>| {
            if let Ok(engine) = &mut screen.engine {
                engine.is_analysing = !engine.is_analysing;
            }
        })
        .when(|screen| screen.is_studying() && screen.engine.is_ok())
        .explained("value every move in this position, and show the best line"),
        Binding::new(PLAY_ON, "play on", |screen: &mut S<G>, cx| {
            screen.play_on_from(screen.study.cursor(), G::retry_setup, cx);
        })
        .when(|screen| screen.is_studying() && !screen.position().legal_moves().is_empty())
        .explained("carry on from this position against the computer"),
        Binding::new(
            if G::HAS_LETTERS { &CARRY_ON[..1] } else { CARRY_ON },
            "same players",
            |screen: &mut S<G>, cx| screen.play_on_from(screen.study.cursor(), G::study_setup, cx),
        )
        .when(S::is_studying)
        .explained("carry on from this position with the game's own players")
        .in_help_only(),
        Binding::new(keys::HINT, "best", |screen: &mut S<G>, cx| {
            if let Some(best) = screen.best_move() {
                screen.play(best, cx);
            }
        })
        .when(|screen| screen.is_studying() && screen.best_move().is_some())
        .explained("make the best move of the analysis"),
        Binding::simple(keys::REVIEW, "review", |screen: &mut S<G>| {
            screen.browse();
            screen.mode = Mode::FindingMistake;
        })
        .when(S::is_studying)
        .explained("go to the mistake that a review opens on")
        .in_help_only(),
        Binding::simple_keyed(keys::ENDS, "ends", |screen: &mut S<G>, key| {
            screen.browse().go_to_move(if key == Key::END { usize::MAX } else { 0 });
        })
        .when(S::is_studying)
        .explained("the end of this line, or the start")
        .in_help_only(),
    ]
}

fn editing<G: Studied>() -> Vec<Binding<StudyScreen<G>>> {
    type S<G> = StudyScreen<G>;
    let bindings = [
        Binding::new(COMMENT, "comment", S::ask_for_comment)
            .explained("write a comment on this move"),
        Binding::simple(SET_UP, "set up", |screen: &mut S<G>| {
            screen.mode = Mode::SettingUp(SettingUp::new(screen.position()));
        })
        .explained("set up a position by pointing"),
        Binding::new(&[Key::SPACE], "play", S::toggle_autoplay).explained("play through this line"),
        Binding::new(keys::EXPORT, "export", |screen: &mut S<G>, cx| G::EXPORT.show(screen, cx))
            .explained("write the study to a file"),
        Binding::simple(keys::UNDO, "undo", |screen: &mut S<G>| screen.browse().undo())
            .offered(|screen| screen.study.can_undo())
            .explained("take back a move, a deletion, a promotion or a comment"),
    ];
    bindings.map(|binding| binding.when(S::is_studying)).into()
}

fn setting_up<G: Studied>() -> Vec<Binding<StudyScreen<G>>> {
    type S<G> = StudyScreen<G>;
    let bindings = [
        Binding::new(&[Key::ENTER], "done", |screen: &mut S<G>, cx| {
            if let Mode::SettingUp(setting_up) = &mut screen.mode {
                setting_up.finish(cx);
            }
        })
        .explained("study this position"),
        Binding::simple(&[Key::ESC], "cancel", |screen: &mut S<G>| screen.mode = Mode::Browsing),
        Binding::simple(&[Key::SPACE], "disc", |screen: &mut S<G>| {
            screen.edit(G::Editor::cycle_cell);
        })
        .explained("change the disc at the cursor; a click does too"),
        Binding::simple(SWITCH_SIDE, G::Editor::SIDE_LABEL, |screen: &mut S<G>| {
            screen.edit(G::Editor::switch_side);
        }),
        Binding::simple(DELETE, "clear", |screen: &mut S<G>| screen.edit(G::Editor::clear))
            .explained("clear the board"),
        Binding::simple_keyed(ARROWS, "point", |screen: &mut S<G>, key| {
            let (across, down) = keys::direction(key);
            screen.edit(|editor| editor.move_cursor(across, down));
        })
        .named("←↑↓→"),
    ];
    bindings.map(|binding| binding.when(S::is_setting_up).under("Setting up a position")).into()
}
