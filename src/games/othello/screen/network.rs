//! The tab's side of a network game.

use super::{OthelloScreen, Remote};
use crate::games::othello::net::{self, Closing, NetEvent};
use crate::games::othello::setup::Endpoint;
use crate::screen::Context;
use crate::session::{Session, SessionHandle};
use crate::text::Tone;

impl OthelloScreen {
    /// Hosts or joins. If that cannot be done, the present game stays.
    pub fn sit_down(
        &mut self,
        endpoint: &Endpoint,
        resume: bool,
        cx: &mut Context,
    ) -> Result<(), String> {
        if self.remote.is_some() {
            // The new connection may want this one's port.
            self.leave_table();
        }
        let earlier = net::game_to_resume(endpoint, resume, Some(self.session.record()), &cx.store)
            .map_err(|error| error.to_string())?;
        let (table, session) =
            net::open(endpoint, earlier, &cx.waker).map_err(|error| error.to_string())?;
        self.replace(
            Session::resume(session.record().clone(), 0).map_err(|error| error.to_string())?,
        );
        let handle = SessionHandle::new(session);
        self.remote =
            Some(Remote { table, handle, board: self.board().clone(), is_whole_run: false });
        self.console.focused = true;
        Ok(())
    }

    /// Makes the program end when the present connection closes.
    pub fn exit_with_table(&mut self) {
        self.remote.iter_mut().for_each(|remote| remote.is_whole_run = true);
    }

    pub(super) fn resume_adjourned(&mut self, cx: &mut Context) {
        if let Some(endpoint) = self.session.game().setup.endpoint.clone()
            && let Err(why) = self.sit_down(&endpoint, true, cx)
        {
            self.console.say(Tone::Error, why);
        }
    }

    /// Closes the sockets without ending the game.
    pub(super) fn leave_table(&mut self) {
        self.remote = None;
        self.console.focused = false;
        if self.is_adjourned() {
            self.console.say(Tone::Warning, "The game is adjourned. Press Enter to resume it.");
        } else if self.session.record().is_empty() {
            self.start_local(&self.preferences.against_computer());
        }
    }

    pub(super) fn hear_table(&mut self, cx: &mut Context) {
        let Some(remote) = &mut self.remote else { return };
        let (color, is_whole_run) = (remote.table.color(), remote.is_whole_run);
        let events = remote.table.update(&mut remote.handle, cx.now);
        remote.handle.take_updates();
        if !events.is_empty()
            && let Ok(session) = Session::resume(remote.handle.record().clone(), 0)
        {
            self.session = session;
        }
        for event in events {
            if let Some(sound) = event.sound(color) {
                cx.sound(sound);
            }
            if let NetEvent::Closed(outcome) = &event {
                self.leave_table();
                if is_whole_run {
                    cx.quit(Some(match outcome.clone() {
                        Closing::Normal(text) => crate::screen::ExitMessage::Success(text),
                        Closing::Failed(text) => crate::screen::ExitMessage::Failure(text),
                    }));
                }
            }
            self.print(event.note(), cx);
            if let (NetEvent::Board { board, moved }, Some(remote)) = (event, &mut self.remote) {
                remote.board = board;
                if moved {
                    self.show_move(cx);
                }
            }
        }
    }
}
