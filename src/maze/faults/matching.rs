//! Which variant, if any, a program's replies point to.

use std::cmp::Reverse;

use super::Variant;

/// Of a program's wrong replies, the percentage that a fault must explain.
const PLAIN_SHARE: usize = 75;
const INFERRED_SHARE: usize = 90;
/// An inferred fault needs this many replies, and so many more for each maze that it should have
/// failed but did not.
const FEWEST_INFERRED: usize = 2;
const REPLIES_PER_EXCEPTION: usize = 10;

pub enum Seen<Reply> {
    Right,
    Wrong(Reply),
    /// Wrong, and not in the form of any reply.
    Unreadable,
}

/// What a program did with one maze.
pub struct Sighting<'a, V: Variant> {
    pub maze: &'a V::Maze,
    pub seen: Seen<V::Reply>,
}

pub struct Match<V> {
    pub variant: V,
    pub advice: String,
}

/// Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    explained: usize,
    exact: usize,
    exceptions: Reverse<usize>,
}

impl<V: Variant> Match<V> {
    /// `None` when nothing fits well, or two kinds fit equally well.
    pub fn find(variants: &[V], sightings: &[Sighting<'_, V>]) -> Option<Self> {
        let fits: Vec<(V, Fit)> =
            variants.iter().filter_map(|&variant| Some((variant, fit(variant, sightings)?))).collect();
        let best = fits.iter().map(|(_, fit)| *fit).max()?;
        let alike: Vec<V> =
            fits.iter().filter(|(_, fit)| *fit == best).map(|(variant, _)| *variant).collect();
        let variant = alike[0];
        alike
            .iter()
            .all(|other| other.kind() == variant.kind())
            .then(|| Self { variant, advice: variant.advice(&alike) })
    }
}

impl<V: Variant> Sighting<'_, V> {
    pub fn is_explained_by(&self, variant: V) -> bool {
        matches!(&self.seen, Seen::Wrong(reply) if variant.explains(self.maze, reply))
    }
}

fn fit<V: Variant>(variant: V, sightings: &[Sighting<'_, V>]) -> Option<Fit> {
    let is_right = |sighting: &&Sighting<'_, V>| matches!(sighting.seen, Seen::Right);
    let (right, wrong): (Vec<_>, Vec<_>) = sightings.iter().partition(is_right);
    let share = if variant.is_plain_to_see() { PLAIN_SHARE } else { INFERRED_SHARE };
    let mut may_miss = wrong.len() * (100 - share) / 100;
    let (mut explained, mut exact, mut shown) = (0, 0, 0);
    for Sighting { maze, seen } in wrong {
        let (is_exact, shows) = match seen {
            Seen::Wrong(reply) => (variant.reply(maze) == *reply, variant.shows_in(maze, reply)),
            _ => (false, false),
        };
        if is_exact || shows {
            explained += 1;
        } else {
            may_miss = may_miss.checked_sub(1)?;
        }
        exact += usize::from(is_exact);
        shown += usize::from(shows);
    }
    if variant.is_plain_to_see() {
        return (shown > 0).then_some(Fit { explained, exact, exceptions: Reverse(0) });
    }
    if explained < FEWEST_INFERRED {
        return None;
    }
    let exceptions = right.iter().filter(|sighting| !variant.may_pass(sighting.maze)).count();
    (exceptions * REPLIES_PER_EXCEPTION <= explained).then_some(Fit {
        explained,
        exact,
        exceptions: Reverse(exceptions),
    })
}
