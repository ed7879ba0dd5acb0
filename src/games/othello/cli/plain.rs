//! A network game line by line, for a simple terminal or a script.

use std::io::{self, BufRead, Read, Write};
use std::time::Instant;

use color_eyre::Result;
use color_eyre::eyre::bail;

use crate::games::othello::game::OthelloGame;
use crate::games::othello::messages;
use crate::games::othello::net::{self, Closing, Connection, NetEvent};
use crate::games::othello::setup::Endpoint;
use crate::output::{CliOutput, Status};
use crate::runtime::{EventLoop, Job, Reporter};
use crate::screen::Appearance;
use crate::session::{Game, SessionHandle};
use crate::store::{Autosave, SaveStatus, Settings, Store};

/// Enough to tell that a line is too long for the wire.
const MAX_TYPED_BYTES: u64 = 4096;

/// Plays until somebody quits, or until both the input and the game have ended.
pub fn play(endpoint: &Endpoint, resume: bool, out: &mut CliOutput) -> Result<Status> {
    let events = EventLoop::new();
    let store = Store::locate();
    let earlier = net::game_to_resume(endpoint, resume, None, &store)?;
    let (mut connection, session) = net::open(endpoint, earlier, &events.waker())?;
    let mut session = SessionHandle::new(session);
    out.warn(session.record().recovery_notice())?;
    let mut autosave = Autosave::new(&store, OthelloGame::ID);
    let outcome = run(connection.as_mut(), &mut session, &mut autosave, &events, out);
    if let Err(problem) = autosave.close(&session.record()) {
        out.refuse(&format!("the game could not be saved: {problem}"))?;
    }
    outcome.map(|()| out.status())
}

fn run(
    connection: &mut dyn Connection,
    session: &mut SessionHandle<OthelloGame>,
    autosave: &mut Autosave,
    events: &EventLoop,
    out: &mut CliOutput,
) -> Result<()> {
    let mut audio = Appearance::load(&mut Settings::load(&Store::locate())).audio();
    let keyboard = Job::spawn(&events.waker(), |reporter| read_keyboard(&reporter));
    let mut input_has_ended = false;
    loop {
        match keyboard.poll() {
            Some(Some(line)) => connection.enter(&line, session, Instant::now()),
            Some(None) => input_has_ended = true,
            None => {}
        }
        let net_events = connection.update(session, Instant::now());
        // The network events say all that these do.
        session.take_updates();
        autosave.track(&session.record());
        if let SaveStatus::Failed(problem) = autosave.flush(Instant::now()) {
            writeln!(io::stderr(), "Cannot save {problem}. You can play on.")?;
        }
        if let Some(failure) = audio.new_failure() {
            writeln!(io::stderr(), "{failure}")?;
        }
        for event in net_events {
            if let Some(sound) = event.sound(connection.color()) {
                audio.play(sound, &events.waker());
            }
            match (&event, event.note()) {
                (NetEvent::Closed(Closing::Failed(why)), _) => bail!("{why}"),
                (NetEvent::Board { board, .. }, _) => {
                    writeln!(out, "{}", messages::diagram(&board.position, out.overrides.ascii))?
                }
                (_, note) => writeln!(out, "{}", note.map(|note| note.text).unwrap_or_default())?,
            }
            if let NetEvent::Closed(_) = event {
                return Ok(());
            }
        }
        out.flush()?;
        if input_has_ended && session.view().board.turn().is_none() {
            // Nobody is left to ask for a rematch.
            connection.enter("/quit", session, Instant::now());
            input_has_ended = false;
            continue;
        }
        events.wait(connection.deadline().into_iter().chain(autosave.retry_at()).min());
    }
}

/// Reports each line, and `None` at the end.
fn read_keyboard(reporter: &Reporter<Option<String>>) {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    while input
        .by_ref()
        .take(MAX_TYPED_BYTES)
        .read_until(b'\n', &mut line)
        .is_ok_and(|read| read > 0)
    {
        reporter.report(Some(String::from_utf8_lossy(&line).into_owned()));
        if !line.ends_with(b"\n") {
            let _ = input.skip_until(b'\n');
        }
        line.clear();
    }
    reporter.report(None);
}
