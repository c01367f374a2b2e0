//! A set of locations that is fast whether they are packed together or scattered.

use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashMap;

use crate::maze::Location;

/// Holds one bit a location, in tiles of 8×8, so that neighbours usually share a word.
#[derive(Debug, Clone)]
pub struct LocationSet {
    tiles: FxHashMap<u64, u64>,
    /// Random, so that no choice of coordinates makes the tiles collide.
    salt: u64,
}

impl LocationSet {
    pub fn new(locations: &[Location]) -> Self {
        let mut set = Self { tiles: FxHashMap::default(), salt: RandomState::new().hash_one(()) };
        for &location in locations {
            set.insert(location);
        }
        set
    }

    #[inline]
    pub fn contains(&self, location: Location) -> bool {
        self.tiles.get(&self.tile(location)).is_some_and(|tile| tile & bit(location) != 0)
    }

    #[inline]
    pub fn insert(&mut self, location: Location) {
        *self.tiles.entry(self.tile(location)).or_default() |= bit(location);
    }

    /// Returns whether the location was there.
    #[inline]
    pub fn remove(&mut self, location: Location) -> bool {
        self.tiles.get_mut(&self.tile(location)).is_some_and(|tile| {
            let was_there = *tile & bit(location) != 0;
            *tile &= !bit(location);
            was_there
        })
    }

    /// Each step can be undone, so different tiles get different keys.
    #[inline]
    fn tile(&self, location: Location) -> u64 {
        let plain = u64::from(location.row as u32 >> 3) << 32 | u64::from(location.col as u32 >> 3);
        let mixed = (plain ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }
}

#[inline]
fn bit(location: Location) -> u64 {
    1 << ((location.row & 7) << 3 | location.col & 7)
}
