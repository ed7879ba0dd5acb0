//! What a half-typed command could become.

use super::computer::Strategy;
use super::engine::View;
use super::machine::Trigger;
use super::map::{self, Map};
use super::notation::{
    self, COMMANDS, CommandSpec, OPTIONS, OptionSpec, OrderKind, QueryKind, RULE_SETS, RULES_FLAG,
    RunnerVerb, Verb,
};
use super::players::Control;
use crate::text::words;

/// Where in `line` the thing being typed starts, and everything that could stand there.
pub fn complete(view: View<'_>, line: &str) -> (usize, Vec<String>) {
    let typed = line.trim_start();
    let Some((word, rest)) = typed.split_once(' ') else {
        let words = view.valid_commands().flat_map(CommandSpec::spellings);
        return (line.len() - typed.len(), owned(words));
    };
    let rest = rest.trim_start();
    let last = rest.rsplit(' ').next().unwrap_or(rest);
    let strategies = || owned(Control::all().map(Control::name));
    let maps = || [owned(map::bundled_names()), words::path_completions(rest)].concat();
    let players = || owned(view.players().ids().map(|id| view.players()[id].name.as_str()));
    let is_first = last == rest;
    let follows_flag = rest[..rest.len() - last.len()].trim_end().ends_with(RULES_FLAG);
    let takes_rules = matches!(
        Verb::of(word),
        Some(Verb::New | Verb::Rules | Verb::Runner(RunnerVerb::Tournament))
    );
    let (stem, candidates) = match (Verb::of(word), view.map()) {
        (verb, _)
            if view.is_at_table() && (takes_rules || !verb.is_some_and(|it| view.accepts(it))) =>
        {
            (last, Vec::new())
        }
        _ if takes_rules && follows_flag => (last, rule_sets()),
        _ if takes_rules && notation::is_option(last) => option_values(last),
        (Some(Verb::Rules), _) => (last, [rule_sets(), option_names()].concat()),
        (Some(Verb::Edge(Trigger::IssueOrder)), _) if is_first => {
            (rest, owned(notation::order_words()))
        }
        (Some(Verb::Edge(Trigger::IssueOrder)), _) => match Verb::of(rest) {
            Some(Verb::Order(_)) => {
                let (start, candidates) = complete(view, rest);
                (&rest[start..], candidates)
            }
            _ => (last, Vec::new()),
        },
        (Some(Verb::Edge(Trigger::LoadMap)), _) => (rest, maps()),
        (Some(Verb::Edge(Trigger::ValidateMap)), _) => (rest, owned(["--lenient"])),
        (Some(Verb::New), _) if last.starts_with('-') => (last, owned([RULES_FLAG, "--lenient"])),
        (Some(Verb::New), _) if is_first => (rest, maps()),
        (Some(Verb::New), _) => match last.rsplit_once(':') {
            Some((_, strategy)) => (strategy, strategies()),
            None => (last, [strategies(), option_names()].concat()),
        },
        (Some(Verb::Strategy), _) if is_first => (rest, players()),
        (Some(Verb::Strategy | Verb::Edge(Trigger::AddPlayer)), _) => (last, strategies()),
        (Some(Verb::Runner(RunnerVerb::Load | RunnerVerb::Save)), _) => {
            (rest, words::path_completions(rest))
        }
        (Some(Verb::Runner(RunnerVerb::Tournament)), _) => tournament(rest),
        (Some(Verb::Query(QueryKind::Help)), _) => {
            (rest, owned(COMMANDS.iter().map(CommandSpec::word)))
        }
        (Some(Verb::Order(OrderKind::Pick)), Some(map)) => {
            let offers = view.game().map_or(&[][..], |game| game.offers());
            (rest, owned(offers.iter().map(|&id| map.territory(id).name())))
        }
        (Some(Verb::Order(OrderKind::Negotiate)), _) => (rest, players()),
        (Some(Verb::Order(OrderKind::Deploy | OrderKind::Advance | OrderKind::Airlift)), _)
            if is_first =>
        {
            (rest, owned(["all"]))
        }
        (Some(Verb::Order(_) | Verb::Query(QueryKind::Show)), Some(map)) => territories(map, rest),
        _ => (last, Vec::new()),
    };
    (line.len() - stem.len(), candidates)
}

fn rule_sets() -> Vec<String> {
    owned(RULE_SETS.map(|(name, _)| name))
}

fn option_names() -> Vec<String> {
    OPTIONS.iter().map(|option| format!("{}=", option.name)).collect()
}

/// The last value in `OPTION=VALUE,VALUE`, and the words that the option takes.
fn option_values(setting: &str) -> (&str, Vec<String>) {
    let (name, values) = setting.split_once('=').unwrap_or((setting, ""));
    let words = OptionSpec::find(name).map_or(&[][..], |option| option.words);
    (values.rsplit(',').next().unwrap_or(values), owned(words.iter().copied()))
}

/// The last item of a list, by the flag that it follows, or else a flag.
fn tournament(arguments: &str) -> (&str, Vec<String>) {
    let stem = arguments.rsplit([' ', ',']).next().unwrap_or(arguments);
    let candidates = match arguments.rsplit(' ').find(|word| word.starts_with('-')) {
        Some("-M") if stem != "-M" => {
            [owned(map::bundled_names()), words::path_completions(stem)].concat()
        }
        Some("-P") if stem != "-P" => owned(Strategy::ALL.map(Strategy::name)),
        _ => owned(["-M", "-P", "-G", "-D", RULES_FLAG, "--seed", "--lenient", "--json"]),
    };
    (stem, candidates)
}

/// A name may hold spaces, so the stem is the longest end of `arguments` that starts some name.
fn territories<'a>(map: &Map, arguments: &'a str) -> (&'a str, Vec<String>) {
    const MAX_WORDS: usize = 8;
    let names = owned(map.territories().map(|id| map.territory(id).name()));
    let folded = |text: &str| deunicode::deunicode(text).to_lowercase();
    let plain: Vec<_> = names.iter().map(|name| folded(name)).collect();
    let starts = arguments.rmatch_indices([' ', '"']).map(|(at, _)| at + 1).chain([0]);
    let stems = starts.take(MAX_WORDS).map(|start| &arguments[start..]);
    let fitting = stems.filter(|stem| {
        let stem = folded(stem);
        plain.iter().any(|name| name.starts_with(&stem))
    });
    let Some(stem) = fitting.last() else { return (arguments, Vec::new()) };
    let open_quote = arguments.matches('"').count() % 2 == 1;
    (stem, if open_quote { names.into_iter().map(|name| name + "\"").collect() } else { names })
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}
