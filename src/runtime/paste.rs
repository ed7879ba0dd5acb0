//! Recognises a paste that arrives as plain keys, which is how Windows delivers one.

use std::time::Duration;

use super::{Event, Input, Key};

/// Keys closer together than this were not typed. A held key repeats every 30 ms at the fastest.
pub const MAX_GAP: Duration = Duration::from_millis(2);
/// Fewer keys than this at once can be fast fingers.
const MIN_KEYS: usize = 4;

/// The events of one burst, with each long run of text as a paste.
pub fn join_keys(burst: Vec<Event>) -> Vec<Event> {
    let mut joined = Vec::new();
    let mut burst = burst.into_iter().peekable();
    while let Some(first) = burst.next() {
        let mut run = vec![first];
        if character(&run[0]).is_some() {
            run.extend(std::iter::from_fn(|| burst.next_if(|next| character(next).is_some())));
        }
        if run.len() < MIN_KEYS {
            joined.extend(run);
        } else {
            joined.push(Event::Input(Input::Paste(run.iter().filter_map(character).collect())));
        }
    }
    joined
}

fn character(event: &Event) -> Option<char> {
    match *event {
        Event::Input(Input::Key(Key::ENTER)) => Some('\n'),
        Event::Input(Input::Key(Key::TAB)) => Some('\t'),
        Event::Input(Input::Key(key)) => key.typed(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::parse_keys;

    fn inputs(keys: &str) -> Vec<Input> {
        parse_keys(keys).into_iter().map(Input::Key).collect()
    }

    fn joined(keys: &str) -> Vec<Input> {
        let events = join_keys(inputs(keys).into_iter().map(Event::Input).collect());
        let input = |event| if let Event::Input(input) = event { input } else { panic!() };
        events.into_iter().map(input).collect()
    }

    #[test]
    fn a_dropped_path_is_one_paste_and_its_q_is_no_key() {
        let path = r"C:\Users\Jacques\quick game.pgn";
        assert_eq!(joined(path), [Input::Paste(path.into())]);
        assert_eq!(
            joined("<Up>i<Enter>2<Tab>2<C-q>"),
            [Input::Key(Key::UP), Input::Paste("i\n2\t2".into()), Input::Key(Key::ctrl('q'))]
        );
    }

    #[test]
    fn a_few_keys_and_any_number_of_arrows_stay_keys() {
        for keys in ["q", "d3<Enter>", "<Up><Up><Up><Up><Up>", "ab<Left>cd"] {
            assert_eq!(joined(keys), inputs(keys));
        }
    }
}
