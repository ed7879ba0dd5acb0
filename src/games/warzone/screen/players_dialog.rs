//! The dialog that changes who plays each seat, by `strategy` commands.

use crate::games::warzone::computer::Strategy;
use crate::games::warzone::engine::Engine;
use crate::games::warzone::players::{Control, Player};
use crate::ui::{Answers, Form};

pub fn describe(control: Control) -> &'static str {
    let Control::Computer(strategy) = control else {
        return "A person, who takes turns at this keyboard.";
    };
    match strategy {
        Strategy::Expert => "Plays to win, and does not cheat. New to this? Try aggressive first.",
        Strategy::Aggressive => {
            "Gathers one great army and attacks with it. A fair first opponent."
        }
        Strategy::Benevolent => "Strengthens its weakest territories, and harms nobody.",
        Strategy::Neutral => "Sits still until it is attacked, and then turns aggressive.",
        Strategy::Cheater => "Takes every territory next to it, each turn, without a fight.",
        Strategy::Random => "Gives legal orders at random.",
    }
}

pub fn form(engine: &Engine) -> Form {
    seats(engine).iter().fold(Form::new("Players", "apply"), |form, seat| {
        let chosen = Control::all().position(|control| control == seat.control).unwrap_or(0);
        form.choice(&seat.name, Control::all().map(Control::name), chosen)
            .notes(Control::all().map(describe))
    })
}

/// A `strategy` command for each seat that was changed.
pub fn commands(answers: &Answers, engine: &Engine) -> Vec<String> {
    let changed =
        seats(engine).into_iter().filter(|seat| answers.text(&seat.name) != seat.control.name());
    changed.map(|Player { name, .. }| format!("strategy {name} {}", answers.text(&name))).collect()
}

fn seats(engine: &Engine) -> Vec<Player> {
    let seats = engine.seats().into_iter();
    seats.flat_map(|seats| seats.ids().map(|id| seats[id].clone())).collect()
}
