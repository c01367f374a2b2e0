//! Recipes for generated mazes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A recipe for some mazes. The same recipe gives the same files on every platform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Generate {
    /// What the mazes look like.
    pub shape: Shape,
    /// The rows and columns of the area that each maze fills, such as `[10, 15]`.
    pub size: [u32; 2],
    /// How many different mazes to make. Raising it leaves the earlier ones as they are.
    #[serde(default = "one")]
    pub count: u32,
    /// Any whole number from 0 up. Whoever knows it can make the same mazes.
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Branching corridors without loops, so there is exactly one path.
    Perfect,
    /// Corridors with loops.
    Looped,
    /// A room with a few scattered walls.
    Open,
    /// One corridor that winds inward.
    Spiral,
    /// Ragged patches. As a list of locations, they lie far from each other and from the origin.
    Sparse,
    /// Corridors with no path from the start to the end.
    Blocked,
}

impl Shape {
    pub const ALL: [Self; 6] =
        [Self::Perfect, Self::Looped, Self::Open, Self::Spiral, Self::Sparse, Self::Blocked];

    pub fn name(self) -> &'static str {
        match self {
            Self::Perfect => "perfect",
            Self::Looped => "looped",
            Self::Open => "open",
            Self::Spiral => "spiral",
            Self::Sparse => "sparse",
            Self::Blocked => "blocked",
        }
    }
}

fn one() -> u32 {
    1
}
