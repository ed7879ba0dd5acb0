//! The dialog that changes who plays each seat, by `strategy` commands.

use crate::games::warzone::computer::Strategy;
use crate::games::warzone::notation::Command;
use crate::games::warzone::players::{Control, Player, Players};
use crate::games::warzone::rules::PlayerId;
use crate::ui::{Answers, FieldId, Form};

pub fn describe(control: Control) -> &'static str {
    let Control::Computer(strategy) = control else {
        return "A person, who takes turns at this keyboard.";
    };
    match strategy {
        Strategy::Beginner => "Spreads itself thin and attacks too soon. For a first game.",
        Strategy::Easy => "Goes for continents, but guards them thinly and ignores yours.",
        Strategy::Medium => "Guards its continents and breaks yours, but is easy to surprise.",
        Strategy::Expert => "Weighs what you might do, and plays to win. It does not cheat.",
        Strategy::Master => "The strongest: reckons with hidden armies, and looks turns ahead.",
        Strategy::Aggressive => "Gathers one great army and attacks with it.",
        Strategy::Benevolent => "Strengthens its weakest territories, and harms nobody.",
        Strategy::Neutral => "Sits still until it is attacked, and then turns aggressive.",
        Strategy::Cheater => "Takes every territory next to it, each turn, without a fight.",
        Strategy::Random => "Gives legal orders at random.",
    }
}

/// The field of each player, with who plays there as the dialog opens.
pub struct PlayersDialog(Vec<(PlayerId, Control, FieldId<Control>)>);

impl PlayersDialog {
    pub fn new(players: &Players) -> (Form, Self) {
        let mut form = Form::new("Players", "apply");
        let fields = players.ids().map(|id| {
            let Player { ref name, control } = players[id];
            let field = form.add_choice(name, Control::all(), control, |control| control.name());
            (id, control, field.notes(Control::all().map(describe)).id())
        });
        let dialog = Self(fields.collect());
        (form, dialog)
    }

    /// A command for each seat that was changed.
    pub fn commands(&self, answers: &Answers) -> Vec<Command> {
        let changes = self.0.iter().filter_map(|&(player, before, ref field)| {
            let control = answers.get(field);
            (control != before).then_some(Command::Strategy { player, control })
        });
        changes.collect()
    }
}
