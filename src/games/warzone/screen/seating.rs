//! The dialog that changes who plays each seat, by `strategy` commands.

use super::WarzoneScreen;
use crate::app::{ConsoleScreen, Context};
use crate::games::warzone::computer::Strategy;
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

pub fn ask(screen: &mut WarzoneScreen, cx: &mut Context) {
    let form = seats(screen).iter().fold(Form::new("Players", "apply"), |form, seat| {
        let chosen = Control::all().position(|control| control == seat.control).unwrap_or(0);
        form.choice(&seat.name, Control::all().map(Control::name), chosen)
            .notes(Control::all().map(describe))
    });
    cx.ask(form, apply);
}

fn apply(screen: &mut WarzoneScreen, answers: &Answers, cx: &mut Context) -> Result<(), String> {
    for Player { name, control } in seats(screen) {
        if answers.text(&name) != control.name() {
            screen.enter(&format!("strategy {name} {}", answers.text(&name)), cx);
        }
    }
    Ok(())
}

fn seats(screen: &WarzoneScreen) -> Vec<Player> {
    let seats = screen.engine().seats().into_iter();
    seats.flat_map(|seats| seats.ids().map(|id| seats[id].clone())).collect()
}
