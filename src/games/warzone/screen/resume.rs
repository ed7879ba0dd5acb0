//! Rebuilds a saved game together with the console's output.

use crate::games::warzone::engine::Engine;
use crate::session::{Game, Notation, Record, Session, Viewer};
use crate::text::{FileError, Note, Tone, Transcript};

pub struct Resumed {
    pub session: Session<Engine>,
    /// The output that every player may read.
    pub public: Transcript,
    /// The same with what a lone human saw under fog and drew, if there is no other human.
    pub private: Option<Transcript>,
}

pub fn resume(record: Record, seed: u64) -> Result<Resumed, FileError> {
    let (mut public, mut private) = (Transcript::default(), Transcript::default());
    let session = Session::resume_watching(record, seed, |engine: &Engine, events| {
        for event in &events {
            if event.audience().includes(Viewer::Onlooker) {
                let notes = engine.word(event);
                private.extend(notes.iter().cloned());
                public.extend(notes);
            } else if event.is_news_of_turn()
                && event.audience().includes(engine.acting_seat().into())
            {
                private.extend(engine.word(event));
            }
        }
    })?;
    let view = session.game().view(Viewer::Onlooker);
    let news = Note::new(Tone::Muted, format!("Carrying on: {}.", session.game().summary()));
    public.push(news.clone());
    private.push(news);
    let private = view.game().is_some_and(|game| !game.is_hot_seat()).then_some(private);
    Ok(Resumed { session, public, private })
}
