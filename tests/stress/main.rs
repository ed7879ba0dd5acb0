//! Stress on the real program: kills at random moments, and damaged lines on every protocol.

mod chance;
mod kills;
mod protocols;
#[path = "../support/mod.rs"]
mod support;
