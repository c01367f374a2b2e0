//! A set of locations that is fast whether they are packed together or scattered.

use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashMap;

use crate::maze::Location;

/// No location is in this tile, as a tile's row and column have only 29 bits each.
const NO_TILE: u64 = u64::MAX;

/// Holds one bit a location, in tiles of 8×8, so that neighbours usually share a word.
#[derive(Debug, Clone)]
pub struct LocationSet {
    tiles: FxHashMap<u64, u64>,
    /// The tile changed last, and its bits. Its entry in `tiles` may be stale or missing.
    current: (u64, u64),
    /// Random, so that no choice of coordinates makes the tiles collide.
    salt: u64,
}

impl LocationSet {
    pub fn new<'a>(locations: impl IntoIterator<Item = &'a Location>) -> Self {
        let salt = RandomState::new().hash_one(());
        let mut set = Self { tiles: FxHashMap::default(), current: (NO_TILE, 0), salt };
        for &location in locations {
            set.insert(location);
        }
        set
    }

    #[inline]
    pub fn contains(&self, location: Location) -> bool {
        self.bits(tile(location)) & bit(location) != 0
    }

    #[inline]
    pub fn insert(&mut self, location: Location) {
        let tile = tile(location);
        self.store(tile, self.bits(tile) | bit(location));
    }

    /// Returns whether the location was there.
    #[inline]
    pub fn remove(&mut self, location: Location) -> bool {
        let tile = tile(location);
        let bits = self.bits(tile);
        let was_there = bits & bit(location) != 0;
        if was_there {
            self.store(tile, bits ^ bit(location));
        }
        was_there
    }

    #[inline]
    fn bits(&self, tile: u64) -> u64 {
        if tile == self.current.0 {
            self.current.1
        } else {
            self.tiles.get(&self.key(tile)).map_or(0, |&bits| bits)
        }
    }

    #[inline]
    fn store(&mut self, tile: u64, bits: u64) {
        if tile != self.current.0 {
            self.tiles.insert(self.key(self.current.0), self.current.1);
        }
        self.current = (tile, bits);
    }

    /// Each step can be undone, so different tiles get different keys.
    #[inline]
    fn key(&self, tile: u64) -> u64 {
        let mixed = (tile ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }
}

#[inline]
fn tile(location: Location) -> u64 {
    u64::from(location.row as u32 >> 3) << 32 | u64::from(location.col as u32 >> 3)
}

#[inline]
fn bit(location: Location) -> u64 {
    1 << ((location.row & 7) << 3 | location.col & 7)
}
