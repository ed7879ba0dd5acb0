//! The stress tests that need the library's insides, and so are compiled into its own tests.

#[path = "chance.rs"]
mod chance;
#[path = "inside/files.rs"]
mod files;
#[cfg(feature = "ssh")]
#[path = "inside/guests.rs"]
mod guests;
#[path = "inside/keys.rs"]
mod keys;
