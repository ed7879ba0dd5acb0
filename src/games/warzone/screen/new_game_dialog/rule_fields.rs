//! The fields for the set of rules, and for the options that people change most.

use crate::games::warzone::notation::RULE_SETS;
use crate::games::warzone::rules::{CardRate, Fog, Rules, Start, TurnLimit};
use crate::ui::{Answers, FieldBuilder, FieldId, Form};

/// A value with its name and its explanation.
type Choice<T> = (T, &'static str, &'static str);

/// In the order of the dialog.
#[rustfmt::skip]
const SETS: [(Rules, &str); 4] = [
    (Rules::STANDARD, "Pick your starts and grow through neutral land, with a little luck."),
    (Rules::STRATEGIC, "Picks, fog and wastelands, and no luck at all."),
    (Rules::COURSE, "Every territory is dealt, empty, and the dice decide. Short and wild."),
    (Rules::WARLIGHT, "As in the contest for bots: many small starts, fog and no cards."),
];
const STARTS: [Choice<Start>; 3] = [
    (Start::Picks, "picks", "Everyone ranks the starts on offer, in secret."),
    (Start::Random, "random", "A few starts each, drawn by lot and shared out fairly."),
    (Start::Dealt, "dealt", "Every territory is dealt, so there are no neutrals."),
];
const FOGS: [Choice<Fog>; 3] = [
    (Fog::None, "none", "Everyone sees the whole map."),
    (Fog::Light, "light", "You see every owner, but armies only next to your land."),
    (Fog::Normal, "normal", "You see only your land and its neighbours."),
];
const CARD_RATES: [Choice<CardRate>; 3] = [
    (CardRate::None, "none", "No cards."),
    (CardRate::Slow, "slow", "A card for every four turns in which you take a territory."),
    (CardRate::Fast, "fast", "Two cards at the start, and one for each turn with a conquest."),
];
const LUCK_PERCENTAGES: [u8; 5] = [0, 16, 50, 75, 100];
const TURN_LIMITS: [u32; 5] = [10, 20, 30, 50, 100];

/// Each set has option fields of its own, so that choosing a set shows its values.
#[derive(Clone)]
pub struct RuleFields {
    set: FieldId<usize>,
    options: Vec<OptionFields>,
}

#[derive(Clone)]
struct OptionFields {
    /// Supplies the options that have no field.
    base: Rules,
    start: FieldId<Start>,
    fog: FieldId<Fog>,
    luck: FieldId<u8>,
    card_rate: FieldId<CardRate>,
    turn_limit: FieldId<TurnLimit>,
}

impl RuleFields {
    pub fn add(form: &mut Form, rules: Rules) -> Self {
        let name = |&index: &usize| {
            RULE_SETS.iter().find(|(_, set)| *set == SETS[index].0).map_or("", |&(name, _)| name)
        };
        let nearest = rules.nearest_set().0;
        let chosen = (0..SETS.len()).find(|index| name(index) == nearest).unwrap_or(0);
        let set = form.add_choice("Rules", 0..SETS.len(), chosen, name);
        let set = set.notes(SETS.map(|(_, note)| note)).id();
        let options = (0..SETS.len()).map(|index| {
            let (set, base) = (set.clone(), if index == chosen { rules } else { SETS[index].0 });
            OptionFields::add(form, base, move |answers| answers.get(&set) == index)
        });
        Self { options: options.collect(), set }
    }

    pub fn read(&self, answers: &Answers) -> Rules {
        let fields = &self.options[answers.get(&self.set)];
        let mut rules = fields.base;
        rules.start = answers.get(&fields.start);
        rules.fog = answers.get(&fields.fog);
        rules.combat.luck = answers.get(&fields.luck);
        rules.card_rate = answers.get(&fields.card_rate);
        rules.turn_limit = answers.get(&fields.turn_limit);
        rules
    }
}

impl OptionFields {
    fn add(
        form: &mut Form,
        base: Rules,
        applies: impl Fn(&Answers) -> bool + Clone + 'static,
    ) -> Self {
        let start =
            add_explained(form, "Start", &STARTS, base.start).shown_if(applies.clone()).id();
        let fog = add_explained(form, "Fog", &FOGS, base.fog).shown_if(applies.clone()).id();
        let luck = base.combat.luck;
        let luck = form
            .add_choice("Luck", including(&LUCK_PERCENTAGES, luck), luck, |luck| format!("{luck}%"))
            .note("How much of a battle the dice decide. At 0% every result is certain.")
            .shown_if(applies.clone())
            .id();
        let card_rate = add_explained(form, "Cards", &CARD_RATES, base.card_rate)
            .shown_if(applies.clone())
            .id();
        let mut limits = including(&TURN_LIMITS.map(TurnLimit::After), base.turn_limit);
        limits.insert(TurnLimit::None);
        let ending = match base.draws_at_limit {
            true => "After so many turns the game is a draw.",
            false => "After so many turns, whoever has most territories wins.",
        };
        let turn_limit = form
            .add_choice("Turn limit", limits, base.turn_limit, TurnLimit::to_string)
            .note(ending)
            .shown_if(applies)
            .id();
        Self { base, start, fog, luck, card_rate, turn_limit }
    }
}

fn add_explained<'f, T: Copy + PartialEq + 'static>(
    form: &'f mut Form,
    label: &str,
    choices: &[Choice<T>],
    chosen: T,
) -> FieldBuilder<'f, T> {
    let name = |value: &T| choices.iter().find(|it| it.0 == *value).map_or("", |it| it.1);
    let field = form.add_choice(label, choices.iter().map(|it| it.0), chosen, name);
    field.notes(choices.iter().map(|it| it.2))
}

/// The `usual` values, and one that may have come from the settings file.
fn including<T: Copy + Ord>(usual: &[T], value: T) -> std::collections::BTreeSet<T> {
    usual.iter().copied().chain([value]).collect()
}
