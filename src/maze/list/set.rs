//! A set of locations that is fast whether they are packed together or scattered.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};

use crate::maze::Location;

/// No location is in this tile, as a tile's row and column have only 29 bits each.
const NO_TILE: u64 = u64::MAX;

/// Holds one bit a location, in tiles of 8×8, so that neighbours usually share a word.
#[derive(Debug, Clone)]
pub struct LocationSet {
    tiles: HashMap<u64, u64, TileHasher>,
    /// The tile changed last, and its bits. Its entry in `tiles` may be stale or missing.
    current: (u64, u64),
}

impl LocationSet {
    pub fn new<'a>(locations: impl IntoIterator<Item = &'a Location>) -> Self {
        // Random, so that no choice of coordinates makes the tiles collide.
        let hasher = TileHasher(RandomState::new().hash_one(()));
        let mut set = Self { tiles: HashMap::with_hasher(hasher), current: (NO_TILE, 0) };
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
        if tile == self.current.0 { self.current.1 } else { self.tiles.get(&tile).map_or(0, |&bits| bits) }
    }

    #[inline]
    fn store(&mut self, tile: u64, bits: u64) {
        if tile != self.current.0 {
            self.tiles.insert(self.current.0, self.current.1);
        }
        self.current = (tile, bits);
    }
}

/// Scatters runs of eight tiles in a row, but keeps each run together, which spares most cache misses.
#[derive(Debug, Clone, Copy)]
struct TileHasher(u64);

impl BuildHasher for TileHasher {
    type Hasher = Self;

    fn build_hasher(&self) -> Self {
        *self
    }
}

impl Hasher for TileHasher {
    #[inline]
    fn write_u64(&mut self, tile: u64) {
        let (run, place) = (tile >> 3, tile & 7);
        let run = u128::from(run ^ self.0) * 0x9e37_79b9_7f4a_7c15;
        // The table tells near entries apart by the top bits.
        self.0 = ((run >> 64) as u64 ^ run as u64).wrapping_add(place | place << 57);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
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
