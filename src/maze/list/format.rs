//! The input and output formats.

use crate::maze::scan::Scanner;
use crate::maze::{Location, ParseError};
use crate::text;

pub const FOUND: &str = "Solution found:";
pub const NO_PATH: &str = "No solution found";

/// The fewest bytes that a location takes, as in `0 0` and a line break.
const SHORTEST_LOCATION: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ListMaze {
    /// In the order of the input, duplicates included. The start and the end are among them.
    pub locations: Vec<Location>,
    pub start: Location,
    pub end: Location,
}

impl ListMaze {
    pub fn parse(input: &[u8]) -> Result<Self, ParseError> {
        let input = text::decode(input);
        let mut scanner = Scanner::new(&input);
        let count = scanner.count("the number of locations", |_| false)?;
        let mut locations = Vec::with_capacity(count.min(input.len() / SHORTEST_LOCATION));
        for number in 1..=count {
            locations.push(location(&mut scanner, || format!("location {number} of {count}"))?);
        }
        let mut listed = |name: &str| {
            let place = location(&mut scanner, || format!("the {name}"))?;
            if locations.contains(&place) {
                return Ok(place);
            }
            let listed = text::count(count, "location");
            Err(scanner.error(format!(
                "the {name}, {place}, is not among the {listed} listed; list it, or correct the count"
            )))
        };
        let (start, end) = (listed("start")?, listed("end")?);
        if !scanner.rest().is_empty() {
            let listed = text::count(count, "location");
            return Err(scanner.expected(format_args!("nothing after {listed}, the start and the end")));
        }
        Ok(Self { locations, start, end })
    }

    /// The maze as an input file.
    pub fn to_text(&self) -> Vec<u8> {
        let mut text = format!("{}\n", self.locations.len()).into_bytes();
        for location in self.locations.iter().chain([&self.start, &self.end]) {
            location.write_line(&mut text);
        }
        text
    }
}

/// A message, unless it is empty, and then a path with one location a line.
pub fn answer_text(message: &str, path: &[Location]) -> Vec<u8> {
    let mut text = if message.is_empty() { Vec::new() } else { format!("{message}\n").into_bytes() };
    for location in path {
        location.write_line(&mut text);
    }
    text
}

#[inline(always)]
fn location(scanner: &mut Scanner<'_>, name: impl Fn() -> String) -> Result<Location, ParseError> {
    let Some(row) = scanner.integer(|_| false) else {
        return Err(scanner.expected_integer(format_args!("the row of {}", name())));
    };
    let Some(col) = scanner.integer(|_| false) else {
        return Err(scanner.expected_integer(format_args!("the column of {}", name())));
    };
    Ok(Location::new(row, col))
}
