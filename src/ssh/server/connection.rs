//! One connection, up to the moment that it has a terminal. All that it may ask for is one shell:
//! russh refuses whatever has no method here.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ratatui::layout::Size;
use russh::keys::PrivateKey;
use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Session};
use russh::{Channel, ChannelId, Error, MethodKind, Pty, SshId};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::rate::{Guesses, Throttled};
use super::terminal::{self, CLOSING_TIME, Incoming, Output};
use crate::runtime::Waker;
use crate::ssh::{Arrival, Code, Link};
use crate::ui::{ColourDepth, Overrides};

/// The time to say that it is an SSH client.
const GREETING_TIME: Duration = Duration::from_secs(10);
/// The time to ask for a shell, in which a person reads the fingerprint.
const LOGIN_TIME: Duration = Duration::from_secs(120);
const KEEP_ALIVE: Duration = Duration::from_secs(30);
/// After this long without an answer, the link counts as dropped.
const SILENCE_LIMIT: Duration = Duration::from_secs(150);
const WINDOW_BYTES: u32 = 64 << 10;
const QUEUED_MESSAGES: usize = 4;

/// What every connection needs.
pub struct Shared {
    config: Arc<Config>,
    codes: Vec<Code>,
    guesses: Guesses,
    arrivals: Sender<Arrival>,
    waker: Waker,
}

impl Shared {
    pub fn new(key: PrivateKey, codes: Vec<Code>, arrivals: Sender<Arrival>, waker: Waker) -> Self {
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-gameboard".into());
        config.keys = vec![key];
        config.methods = [MethodKind::None][..].into();
        config.max_auth_attempts = 3;
        config.max_channels = 2;
        config.window_size = WINDOW_BYTES;
        config.event_buffer_size = QUEUED_MESSAGES;
        config.keepalive_interval = Some(KEEP_ALIVE);
        config.inactivity_timeout = Some(SILENCE_LIMIT);
        Self { config: Arc::new(config), codes, guesses: Guesses::default(), arrivals, waker }
    }

    /// Compares with every code, so that the time tells nothing.
    fn find(&self, user: &str) -> Option<Code> {
        let given: Code = user.parse().ok()?;
        self.codes.iter().fold(false, |found, code| found | code.matches(&given)).then_some(given)
    }
}

/// How far a connection has got.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    #[default]
    Silent,
    Greeted,
    Seated,
}

#[derive(Default)]
pub struct Progress(Mutex<Stage>);

impl Progress {
    pub fn get(&self) -> Stage {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, stage: Stage) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }
}

/// Why a client gets a sentence in place of a game.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("That code is not for a seat at this table. Ask the host for the invitation again.")]
    WrongCode,
    #[error("This is a game, and it runs no commands. Connect without one.")]
    Command,
    #[error("The game needs a terminal. Connect from one, or add -tt to the command.")]
    NoTerminal,
    #[error("This terminal cannot show the game (TERM is dumb). Connect from another.")]
    DumbTerminal,
}

/// What a client with a good code and a terminal has said of itself.
struct Login {
    code: Code,
    window: Size,
    overrides: Overrides,
}

type Request = (Output, Result<Login, Refusal>);

pub async fn serve(
    stream: TcpStream,
    address: IpAddr,
    shared: Arc<Shared>,
    progress: Arc<Progress>,
) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let (reader, writer) = stream.into_split();
    let stream = tokio::io::join(Throttled::new(reader), writer);
    let (request, requested) = oneshot::channel();
    let (incoming, received) = mpsc::channel(QUEUED_MESSAGES);
    let client = Client {
        shared: shared.clone(),
        address,
        code: None,
        window: None,
        overrides: Overrides::default(),
        term: String::new(),
        colorterm: String::new(),
        output: None,
        request: Some(request),
        incoming: Some(incoming),
    };
    let greeting = russh::server::start_stream(shared.config.clone(), stream, client);
    let (_, session) = timeout(GREETING_TIME, greeting).await.ok()?.ok()?;
    progress.set(Stage::Greeted);

    let visit = async {
        let (output, login) = timeout(LOGIN_TIME, requested).await.ok()?.ok()?;
        match login {
            Ok(Login { code, window, overrides }) => {
                progress.set(Stage::Seated);
                let (link, remote) = Link::new(window, overrides, shared.waker.clone());
                shared.arrivals.send(Arrival { code, link }).ok()?;
                remote.notify();
                terminal::run(output, received, remote).await;
            }
            Err(refusal) => {
                drop(received);
                let _ = timeout(CLOSING_TIME, terminal::refuse(output, &refusal)).await;
            }
        }
        // The client hangs up once it has read the last words.
        sleep(CLOSING_TIME).await;
        Some(())
    };
    tokio::select! {
        ended = Box::pin(session) => ended.ok(),
        ended = visit => ended,
    }
}

struct Client {
    shared: Arc<Shared>,
    address: IpAddr,
    code: Option<Code>,
    window: Option<Size>,
    overrides: Overrides,
    /// The client's `TERM` and `COLORTERM`.
    term: String,
    colorterm: String,
    output: Option<Output>,
    /// `None` once the client has made its one request.
    request: Option<oneshot::Sender<Request>>,
    incoming: Option<mpsc::Sender<Incoming>>,
}

impl Client {
    /// Answers the request for a shell or a command.
    fn start(
        &mut self,
        channel: ChannelId,
        window: Result<Size, Refusal>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some((output, request)) = self.output.take().zip(self.request.take()) else {
            return session.channel_failure(channel);
        };
        let variables = [("TERM", self.term.as_str()), ("COLORTERM", &self.colorterm)];
        self.overrides.depth = ColourDepth::detect(&BTreeMap::from(variables));
        let login = self.code.ok_or(Refusal::WrongCode);
        let login =
            login.and_then(|code| Ok(Login { code, window: window?, overrides: self.overrides }));
        let _ = request.send((output, login));
        session.channel_success(channel)
    }

    /// Before the shell nobody reads, so nothing is queued.
    async fn pass_on(&mut self, message: Incoming) -> Result<(), Error> {
        if let (None, Some(incoming)) = (&self.request, &self.incoming) {
            let _ = incoming.send(message).await;
        }
        Ok(())
    }
}

impl Handler for Client {
    type Error = Error;

    /// A wrong code is let in too, though only to be told so: a refusal here has no words.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        let shared = &self.shared;
        self.code = shared.guesses.attempt(self.address, || shared.find(user)).await;
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.output.is_none() && self.request.is_some() {
            self.output = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.window = Some(size(columns, rows));
        term.clone_into(&mut self.term);
        if term.starts_with("vt") && term[2..].starts_with(|c: char| c.is_ascii_digit()) {
            self.overrides.ascii = true;
            self.overrides.no_colour = true;
        }
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.overrides.no_colour |= name == "NO_COLOR" && !value.is_empty();
        if name == "COLORTERM" {
            value.clone_into(&mut self.colorterm);
        }
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let window = match self.term.as_str() {
            "dumb" => Err(Refusal::DumbTerminal),
            _ => self.window.ok_or(Refusal::NoTerminal),
        };
        self.start(id, window, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start(channel, Err(Refusal::Command), session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.pass_on(Incoming::Resize(size(columns, rows))).await
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        self.pass_on(Incoming::Bytes(bytes.to_vec())).await
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.incoming = None;
        Ok(())
    }
}

fn size(columns: u32, rows: u32) -> Size {
    let [width, height] = [columns, rows].map(|cells| u16::try_from(cells).unwrap_or(u16::MAX));
    Size::new(width, height)
}
