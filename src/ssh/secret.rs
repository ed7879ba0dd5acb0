//! A guest's code and the host's key, both from the system's generator.

use std::fmt;
use std::io;
use std::str::FromStr;

use rand::TryRng;
use rand::rngs::SysRng;

/// 32 characters, without those that look like others.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
/// Five bits each, so 80 in all.
const CODE_LENGTH: usize = 16;
const KEY_BYTES: usize = 32;

/// Text that is no code, or no key. It is not quoted, since it may be most of one.
#[derive(Debug, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseSecretError(&'static str);

/// What a guest gives as the user name.
#[derive(Clone, Copy)]
pub struct Code([u8; CODE_LENGTH]);

impl Code {
    pub fn generate() -> io::Result<Self> {
        Ok(Self(random()?.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()])))
    }

    /// Takes the same time wherever the two differ.
    pub fn matches(&self, other: &Self) -> bool {
        subtle::ConstantTimeEq::ct_eq(&self.0[..], &other.0[..]).into()
    }
}

impl FromStr for Code {
    type Err = ParseSecretError;

    fn from_str(typed: &str) -> Result<Self, ParseSecretError> {
        let bytes = <[u8; CODE_LENGTH]>::try_from(typed.to_ascii_lowercase().as_bytes()).ok();
        let bytes = bytes.filter(|bytes| bytes.iter().all(|byte| ALPHABET.contains(byte)));
        bytes.map(Self).ok_or(ParseSecretError("a code of 16 letters and digits"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

/// The seed of the host's Ed25519 key. As text it is hexadecimal.
pub struct HostKey(pub(super) [u8; KEY_BYTES]);

impl HostKey {
    pub fn generate() -> io::Result<Self> {
        random().map(Self)
    }
}

impl FromStr for HostKey {
    type Err = ParseSecretError;

    fn from_str(text: &str) -> Result<Self, ParseSecretError> {
        let digits: Option<Vec<_>> = text.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 2 * KEY_BYTES);
        let digits = digits.ok_or(ParseSecretError("a key of 64 hexadecimal digits"))?;
        Ok(Self(std::array::from_fn(|at| (digits[2 * at] * 16 + digits[2 * at + 1]) as u8)))
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

fn random<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    SysRng.try_fill_bytes(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_differ_and_are_read_back_in_any_case() {
        let [code, other] = [(); 2].map(|()| Code::generate().unwrap());
        assert!(code.matches(&code.to_string().to_uppercase().parse().unwrap()));
        assert!(!code.matches(&other));
        assert!(code.to_string()[1..].parse::<Code>().is_err());
        let key = HostKey::generate().unwrap();
        assert_eq!(key.to_string().to_uppercase().parse::<HostKey>().unwrap().0, key.0);
    }
}
