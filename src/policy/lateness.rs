//! How late a submission is, and what that costs.

use jiff::civil::DateTime;
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
use serde::Serialize;

use super::ruling::Ruling;
use crate::config::late::{Base, Late, Period};
use crate::fault::{Fault, OrFault};
use crate::results::{Deduction, Finding, Handin, Platform};
use crate::text;

#[derive(Debug, Serialize)]
pub struct Extension {
    pub deadline: Deadline,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub enum Deadline {
    At(Timestamp),
    Waived,
}

pub fn rule(
    late: &Late,
    extension: Option<&Extension>,
    handin: &Handin,
    earned: f64,
    max_score: f64,
) -> Result<Ruling, Fault> {
    let mut ruling = Ruling::default();
    let mut due = late.due.in_zone(&late.time_zone).or_fault("cannot work out the due date")?;
    if let Some(Extension { deadline, reason }) = extension {
        let Deadline::At(extended) = deadline else {
            ruling.findings.push(Finding::note("extension", format!("Lateness is waived ({reason}).")));
            return Ok(ruling);
        };
        due = extended.to_zoned_datetime(late.time_zone.0.clone());
        ruling.findings.push(Finding::note("extension", format!("Extended to {} ({reason}).", shown(&due))));
    }

    let (periods, finding) = match &handin.submitted_at {
        Some(stamp) => {
            by_timestamp(late, &due, stamp).or_fault("cannot tell whether the submission is late")?
        }
        None => by_flag(late, extension, handin),
    };
    ruling.findings.extend(finding);
    let base = match late.percent_of {
        Base::Maximum => max_score,
        Base::Earned => earned,
    };
    let most = late.max_penalty.map_or(earned, |most| most.in_points(base).min(earned));
    let points = (periods as f64 * late.penalty.in_points(base)).min(most);
    if points > 0.0 {
        ruling.deductions.push(Deduction { reason: "late".into(), points });
    }
    Ok(ruling)
}

/// How many periods to charge, and why.
fn by_timestamp(
    late: &Late,
    due: &ZonedDateTime,
    stamp: &str,
) -> Result<(usize, Option<Finding>), jiff::Error> {
    let submitted = match stamp.parse::<Timestamp>() {
        Ok(instant) => instant,
        // A local time that occurs twice is taken as the earlier one.
        Err(_) => late
            .platform_time_zone
            .as_ref()
            .unwrap_or(&late.time_zone)
            .0
            .to_timestamp(stamp.parse::<DateTime>()?)?,
    };
    let submitted = Timestamp::from_second(submitted.as_second())?.to_zoned_datetime(due.time_zone().clone());
    if submitted <= *due {
        return Ok((0, None));
    }
    let counted = submitted.checked_sub(late.grace.0)?;
    let periods = periods_between(due, &counted, late.per)?;
    let cost = match late.per {
        _ if periods == 0 => "within the grace period".into(),
        Period::Day => format!("{} late, at {} a day", text::count(periods, "day"), late.penalty),
        Period::Hour => format!("{} late, at {} an hour", text::count(periods, "hour"), late.penalty),
        Period::Once => format!("late, which costs {}", late.penalty),
    };
    let message = format!("Handed in {}, due {}: {cost}.", shown(&submitted), shown(due));
    Ok((periods, Some(Finding::note("late", message))))
}

/// Days end at the deadline's time on the clock, so one of 23 or 25 hours is still one day.
fn periods_between(
    due: &ZonedDateTime,
    submitted: &ZonedDateTime,
    period: Period,
) -> Result<usize, jiff::Error> {
    let elapsed = due.duration_until(submitted);
    if elapsed <= SignedDuration::ZERO {
        return Ok(0);
    }
    let hours = elapsed.unsigned_abs().as_secs().div_ceil(3600) as usize;
    match period {
        Period::Once => Ok(1),
        Period::Hour => Ok(hours),
        Period::Day => {
            let mut days = (hours / 24).saturating_sub(1).max(1);
            loop {
                let end = due.datetime().checked_add(Span::new().try_days(days as i64)?)?;
                if *submitted <= due.time_zone().to_ambiguous_zoned_datetime(end).later()? {
                    return Ok(days);
                }
                days += 1;
            }
        }
    }
}

/// Canvas says whether work is late, by its own due date, but not by how much.
fn by_flag(late: &Late, extension: Option<&Extension>, handin: &Handin) -> (usize, Option<Finding>) {
    let note = |message: &str| Finding::note("late", message);
    if handin.platform != Some(Platform::Canvas) {
        (
            0,
            Some(
                note("No late penalty could apply: there is no hand-in time from a platform.")
                    .for_staff_only(),
            ),
        )
    } else if !handin.marked_late {
        (0, None)
    } else if extension.is_some() {
        (
            0,
            Some(
                note("Canvas marks it late but gives no time; the extension is taken to cover it.")
                    .for_review(),
            ),
        )
    } else {
        let review = late.per != Period::Once || !late.grace.0.is_zero();
        let message = format!("Canvas marks it late but gives no time; {} is charged once.", late.penalty);
        (1, Some(Finding { review, ..note(&message) }))
    }
}

fn shown(time: &ZonedDateTime) -> String {
    time.strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The points that a submission with 80 of 100 loses.
    fn cost(settings: &str, stamp: &str) -> f64 {
        let late =
            toml::from_str(&format!("time-zone = 'America/Chicago'\npenalty = '10%'\n{settings}")).unwrap();
        let handin = Handin { submitted_at: Some(stamp.into()), ..Handin::default() };
        rule(&late, None, &handin, 80.0, 100.0).unwrap().deductions.iter().map(|cut| cut.points).sum()
    }

    #[test]
    fn a_day_of_25_or_23_hours_is_one_day() {
        assert_eq!(cost("due = '2026-10-31 23:00'", "2026-11-01T23:00:00"), 10.0);
        assert_eq!(cost("due = '2026-10-31 23:00'", "2026-11-01T23:00:01"), 20.0);
        assert_eq!(cost("due = '2026-03-07 23:00'", "2026-03-08T23:00:00"), 10.0);
        assert_eq!(cost("due = '2026-03-07 23:00'", "2026-03-08T23:00:01"), 20.0);
    }

    #[test]
    fn an_hour_that_occurs_twice_favours_the_student() {
        assert_eq!(cost("due = '2026-11-01 01:30'", "2026-11-01T01:45:00"), 0.0);
        assert_eq!(cost("due = '2026-10-31 01:30'", "2026-11-01T07:20:00Z"), 10.0);
    }

    #[test]
    fn the_deadline_itself_and_the_grace_period_are_on_time() {
        assert_eq!(cost("due = 2026-03-05", "2026-03-06T05:59:59.9Z"), 0.0);
        assert_eq!(cost("due = 2026-03-05", "2026-03-06T06:00:00Z"), 10.0);
        assert_eq!(cost("due = '2026-03-05 17:00'\ngrace = '15min'", "2026-03-05T17:15:00"), 0.0);
        assert_eq!(cost("due = '2026-03-05 17:00'\ngrace = '15min'", "2026-03-05T17:15:01"), 10.0);
        assert_eq!(cost("due = '2026-03-05 17:00'\nplatform-time-zone = 'UTC'", "2026-03-05T22:00:00"), 0.0);
    }

    #[test]
    fn the_penalty_follows_its_period_base_and_cap() {
        let three_days_late =
            |settings| cost(&format!("due = '2026-03-01 12:00'\n{settings}"), "2026-03-03T12:30:00");
        assert_eq!(three_days_late(""), 30.0);
        assert_eq!(three_days_late("per = 'once'"), 10.0);
        assert_eq!(three_days_late("per = 'hour'"), 80.0);
        assert_eq!(three_days_late("percent-of = 'earned'"), 24.0);
        assert_eq!(three_days_late("max-penalty = 25"), 25.0);
    }
}
