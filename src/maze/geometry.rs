//! Places, and the steps between them.

use std::fmt;

/// Rows grow downward and columns to the right. A grid's top left cell is `0 0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub row: i32,
    pub col: i32,
}

impl Location {
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The neighbour that way, or `None` past the last coordinate.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (rows, cols) = direction.offset();
        Some(Self::new(self.row.checked_add(rows)?, self.col.checked_add(cols)?))
    }

    /// The way to `other`, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Order::DFS.0.into_iter().find(|&direction| self.step(direction) == Some(other))
    }

    /// The steps to `other` if nothing is in the way.
    pub fn distance_to(self, other: Self) -> u64 {
        u64::from(self.row.abs_diff(other.row)) + u64::from(self.col.abs_diff(other.col))
    }

    pub fn is_diagonal_to(self, other: Self) -> bool {
        self.row.abs_diff(other.row) == 1 && self.col.abs_diff(other.col) == 1
    }

    /// Appends `row col` and a line break, several times faster than `writeln!`.
    pub fn write_line(self, text: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        text.extend_from_slice(digits.format(self.row).as_bytes());
        text.push(b' ');
        text.extend_from_slice(digits.format(self.col).as_bytes());
        text.push(b'\n');
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    /// The change in row and column.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The order in which a search tries the four neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Order(pub [Direction; 4]);

impl Order {
    /// The only right order for the depth-first assignment.
    pub const DFS: Self = Self([Direction::Right, Direction::Down, Direction::Left, Direction::Up]);
    /// North, west, south, east: the breadth-first reference solver's choice.
    pub const BFS: Self = Self([Direction::Up, Direction::Left, Direction::Down, Direction::Right]);

    /// All 24 orders, beginning with [`Order::DFS`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..24).map(|rank| {
            let mut unused = Self::DFS.0.to_vec();
            Self([rank / 6, rank / 2 % 3, rank % 2, 0].map(|index| unused.remove(index)))
        })
    }

    pub fn tries_before(self, first: Direction, second: Direction) -> bool {
        self.0.iter().take_while(|&&direction| direction != second).any(|&direction| direction == first)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(Direction::name).join(", "))
    }
}
