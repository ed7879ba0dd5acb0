//! Whole flows through the real program. They share one test binary, which links once.

#[path = "../support/mod.rs"]
mod support;

mod ownership;
