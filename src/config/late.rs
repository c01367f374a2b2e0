//! The due date and late penalty.

use std::fmt;

use jiff::civil::{Date, DateTime, time};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::units::{Points, Time};

/// The late policy. Only the platform's timestamp or late flag says when work came in.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Late {
    /// The deadline, such as "2026-03-05 17:00". A date alone means the end of that day.
    #[schemars(with = "String")]
    pub due: Due,
    /// The course's time zone, such as "America/Chicago".
    #[schemars(with = "String")]
    pub time_zone: Zone,
    /// The zone of Blackboard's and Brightspace's timestamps, if it is not the course's.
    #[schemars(with = "Option<String>")]
    pub platform_time_zone: Option<Zone>,
    /// How long after the deadline, and after each later period, work still counts as before it.
    #[serde(default = "Time::seconds::<0>")]
    pub grace: Time,
    /// What each period costs: points, such as 5, or a percentage, such as "10%".
    pub penalty: Amount,
    /// How often the penalty is charged. A period that has begun counts in full.
    #[serde(default)]
    pub per: Period,
    /// The most that lateness can cost: points or a percentage.
    pub max_penalty: Option<Amount>,
    /// What a percentage is taken of.
    #[serde(default)]
    pub percent_of: Base,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Period {
    /// A calendar day in the course's time zone.
    #[default]
    Day,
    Hour,
    /// One penalty, however late.
    Once,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Base {
    /// The points on offer.
    #[default]
    Maximum,
    /// The points that the submission earned.
    Earned,
}

/// A deadline as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "String")]
pub enum Due {
    Local(DateTime),
    /// With its own offset.
    Exact(Timestamp),
}

impl Due {
    pub fn parse(text: &str) -> Result<Self, String> {
        if let Ok(instant) = text.parse() {
            return Ok(Self::Exact(instant));
        }
        let (Ok(date), Ok(written)) = (text.parse::<Date>(), text.parse::<DateTime>()) else {
            return Err(format!(
                "{text:?} is not a date; write year-month-day and a 24-hour time, like \"2026-03-05 17:00\""
            ));
        };
        // "Due at 23:59" means the end of the day to everyone who writes it.
        let means_midnight = text.len() <= "2026-03-05".len()
            || (text.ends_with("23:59") && written.hour() == 23 && written.minute() == 59);
        Ok(Self::Local(if means_midnight { date.to_datetime(time(23, 59, 59, 0)) } else { written }))
    }

    /// When clocks go back and the time occurs twice, the deadline is the later one.
    pub fn in_zone(self, zone: &Zone) -> Result<ZonedDateTime, jiff::Error> {
        match self {
            Self::Local(local) => zone.0.to_ambiguous_zoned_datetime(local).later(),
            Self::Exact(instant) => Ok(instant.to_zoned_datetime(zone.0.clone())),
        }
    }
}

impl TryFrom<toml::Value> for Due {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(text) => Self::parse(&text),
            toml::Value::Datetime(written) => Self::parse(&written.to_string()),
            other => Self::parse(&other.to_string()),
        }
    }
}

impl From<Due> for String {
    fn from(due: Due) -> Self {
        match due {
            Due::Local(local) => local.to_string(),
            Due::Exact(instant) => instant.to_string(),
        }
    }
}

/// A zone of the IANA database, which knows when daylight saving starts and ends.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Zone(pub TimeZone);

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // The database also has "EST" and "MST", which ignore daylight saving and so are rarely what is meant.
        let is_place = name.contains('/') || name.eq_ignore_ascii_case("UTC");
        TimeZone::get(&name).ok().filter(|_| is_place).map(Self).ok_or_else(|| {
            let known: Vec<String> = jiff::tz::db().available().map(|zone| zone.to_string()).collect();
            let places = known.iter().map(String::as_str).filter(|zone| zone.contains('/'));
            let example = crate::text::closest(&name, places).unwrap_or("America/Chicago");
            format!("{name:?} is not a time zone; name a region and a city, like {example:?}")
        })
    }
}

impl From<Zone> for String {
    fn from(zone: Zone) -> Self {
        zone.0.iana_name().unwrap_or_default().into()
    }
}

/// A number of points, or a percentage such as "10%".
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenAmount", into = "WrittenAmount")]
pub enum Amount {
    Points(f64),
    Percent(f64),
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write points, like 5, or a percentage, like \"10%\"")]
enum WrittenAmount {
    Number(f64),
    Text(String),
}

impl Amount {
    pub fn in_points(self, base: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => base * percent / 100.0,
        }
    }
}

impl TryFrom<WrittenAmount> for Amount {
    type Error = String;

    fn try_from(written: WrittenAmount) -> Result<Self, String> {
        match written {
            WrittenAmount::Number(points) => Ok(Self::Points(Points::try_from(points)?.0)),
            WrittenAmount::Text(text) => match text.strip_suffix('%').map(|percent| percent.trim().parse()) {
                Some(Ok(percent @ 0.0..=100.0)) => Ok(Self::Percent(percent)),
                _ => Err(format!("{text:?} is not a penalty; write points, like 5, or up to \"100%\"")),
            },
        }
    }
}

impl From<Amount> for WrittenAmount {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Points(points) => Self::Number(points),
            Amount::Percent(_) => Self::Text(amount.to_string()),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points} point{}", if *points == 1.0 { "" } else { "s" }),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn late(due: &str, zone: &str, penalty: &str) -> Result<Late, toml::de::Error> {
        toml::from_str(&format!("due = {due}\ntime-zone = '{zone}'\npenalty = {penalty}"))
    }

    #[test]
    fn a_deadline_may_be_text_or_a_toml_date() {
        for (written, meant) in [
            ("'2026-03-05 17:00'", "2026-03-05T17:00:00"),
            ("2026-03-05T17:23:59", "2026-03-05T17:23:59"),
            ("2026-03-05", "2026-03-05T23:59:59"),
            ("'2026-03-05 23:59'", "2026-03-05T23:59:59"),
            ("'2026-03-05 23:59:00'", "2026-03-05T23:59:00"),
            ("2026-03-05T17:00:00-06:00", "2026-03-05T23:00:00Z"),
        ] {
            assert_eq!(String::from(late(written, "UTC", "5").unwrap().due), meant);
        }
    }

    #[test]
    fn mistakes_are_refused_with_the_fix() {
        for (due, zone, penalty, fix) in [
            ("'3/5/2026'", "UTC", "5", "year-month-day"),
            ("2026-03-05", "EST", "5", "a region and a city"),
            ("2026-03-05", "America/New York", "5", "America/New_York"),
            ("2026-03-05", "UTC", "'110%'", "100%"),
            ("2026-03-05", "UTC", "-5", "from 0"),
        ] {
            let message = late(due, zone, penalty).unwrap_err().to_string();
            assert!(message.contains(fix), "{message}");
        }
    }
}
