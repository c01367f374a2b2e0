//! Depth-first search with an explicit stack.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::{ListMaze, LocationSet};
use crate::maze::{Direction, Location, Order};

/// What becomes of a location when it leaves the stack. The path found is the same either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Popped {
    /// It is never tried again, so the search is linear.
    StaysMarked,
    /// It may be pushed again. This is the literal algorithm, which can be exponential.
    IsForgotten,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Push(Location),
    /// A look from the top of the stack. `to` is `None` past the last coordinate.
    Probe {
        from: Location,
        direction: Direction,
        to: Option<Location>,
    },
    Pop(Location),
}

impl Event {
    /// Whether this counts as a step of the search.
    pub fn is_step(self) -> bool {
        !matches!(self, Self::Push(_))
    }
}

impl ListMaze {
    /// The one right path, from the start to the end.
    pub fn solve(&self) -> Option<Vec<Location>> {
        self.first_path(Order::DFS)
    }

    /// The path found by trying neighbours in `order`.
    pub fn first_path(&self, order: Order) -> Option<Vec<Location>> {
        self.search(order, Popped::StaysMarked, |_| ControlFlow::<()>::Continue(())).continue_value()?
    }

    /// Searches, telling `observe` of each event, until the search ends or `observe` stops it.
    pub fn search<Stop>(
        &self,
        order: Order,
        popped: Popped,
        mut observe: impl FnMut(Event) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop, Option<Vec<Location>>> {
        // No path reaches further than the list is long, so far-flung locations need no look-up.
        let is_in_reach = |at: &&Location| {
            at.row.abs_diff(self.start.row).max(at.col.abs_diff(self.start.col)) as usize
                <= self.locations.len()
        };
        let mut free = LocationSet::new(self.locations.iter().filter(is_in_reach));
        free.remove(self.start);
        let mut stack = vec![self.start];
        // For each entry of the stack, how many directions it has tried.
        let mut progress = vec![0_u8];
        observe(Event::Push(self.start))?;
        while let (Some(&top), Some(tried)) = (stack.last(), progress.last_mut()) {
            if top == self.end {
                return ControlFlow::Continue(Some(stack));
            }
            let Some(&direction) = order.0.get(usize::from(*tried)) else {
                stack.pop();
                progress.pop();
                if popped == Popped::IsForgotten {
                    free.insert(top);
                }
                observe(Event::Pop(top))?;
                continue;
            };
            *tried += 1;
            let to = top.step(direction);
            observe(Event::Probe { from: top, direction, to })?;
            if let Some(next) = to.filter(|&next| free.remove(next)) {
                stack.push(next);
                progress.push(0);
                observe(Event::Push(next))?;
            }
        }
        ControlFlow::Continue(None)
    }

    /// Writes a line for each probe, push and pop of the literal algorithm.
    pub fn narrate(&self, out: &mut impl Write) -> io::Result<()> {
        let valid = LocationSet::new(&self.locations);
        let mut on_stack = LocationSet::new(&[]);
        let mut tell = |event| match event {
            Event::Push(location) => {
                on_stack.insert(location);
                writeln!(out, "push {location}")
            }
            Event::Pop(location) => {
                on_stack.remove(location);
                writeln!(out, "pop {location}")
            }
            Event::Probe { from, direction, to } => {
                write!(out, "probe {direction} from {from}: ")?;
                match to {
                    None => writeln!(out, "there is no such coordinate"),
                    Some(to) if on_stack.contains(to) => writeln!(out, "{to} is on the stack"),
                    Some(to) if valid.contains(to) => writeln!(out, "{to} is open"),
                    Some(to) => writeln!(out, "{to} is not valid"),
                }
            }
        };
        let outcome = self.search(Order::DFS, Popped::IsForgotten, |event| {
            tell(event).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        outcome.break_value().map_or(Ok(()), Err)
    }
}
