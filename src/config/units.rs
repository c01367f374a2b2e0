//! Quantities in `grade.toml`, which refuse values that make no sense.

use std::fmt;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A length of time with its unit, such as "1s" or "250ms".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Time(pub Duration);

impl Time {
    pub fn seconds<const N: u64>() -> Self {
        Self(Duration::from_secs(N))
    }
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        humantime::parse_duration(&text).map(Self).map_err(|_| {
            format!("{text:?} is not a length of time; write a number and its unit, like \"1s\" or \"250ms\"")
        })
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_secs() {
            0..60 => write!(f, "{:?}", self.0),
            _ => humantime::format_duration(self.0).fmt(f),
        }
    }
}

/// An amount of bytes with its unit, such as "256MiB".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Size(pub u64);

impl Size {
    pub fn mebibytes<const N: u64>() -> Self {
        Self(N << 20)
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // A bare "256" would be bytes, which nobody means.
        match text.trim().parse::<bytesize::ByteSize>() {
            Ok(size) if size.0 > 0 && text.contains(char::is_alphabetic) => Ok(Self(size.0)),
            _ => Err(format!("{text:?} is not a size; write a number and its unit, like \"256MiB\"")),
        }
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl fmt::Display for Size {
    /// Exact, so that it reads back as the same size.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1_000_000, "MB"), (1 << 10, "KiB"), (1000, "KB")];
        let (bytes, unit) =
            units.into_iter().find(|(bytes, _)| self.0.is_multiple_of(*bytes)).unwrap_or((1, "B"));
        write!(f, "{}{unit}", self.0 / bytes)
    }
}

/// A number of points, zero or more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if (0.0..=1e6).contains(&points) {
            Ok(Self(points))
        } else {
            Err(format!("{points} is not a number of points; write one from 0 to 1000000"))
        }
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        points.0
    }
}

/// A share from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "f64")]
pub struct Fraction(pub f64);

impl TryFrom<f64> for Fraction {
    type Error = String;

    fn try_from(share: f64) -> Result<Self, String> {
        if (0.0..=1.0).contains(&share) {
            Ok(Self(share))
        } else {
            Err(format!("{share} is not a share; write a number from 0 to 1, such as 0.5 for half"))
        }
    }
}

impl From<Fraction> for f64 {
    fn from(share: Fraction) -> Self {
        share.0
    }
}
