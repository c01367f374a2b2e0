//! A maze as inline SVG. Every kind of cell has its own shape, so colour is never needed.

use std::fmt::{self, Display, Formatter};

use crate::results::Picture;

/// The side of a cell in drawing units. The shapes in [`MARKS`] assume it.
const CELL: usize = 10;
/// The width that a drawing aims for, and the bounds on a cell's side, in CSS pixels.
const WIDTH: usize = 380;
const CELL_PIXELS: (usize, usize) = (12, 40);
const LABEL_PIXELS: usize = 11;

/// For each kind of mark: its character, its class and its outline from the cell's top left corner.
const MARKS: [(u8, &str, &str); 6] = [
    (b'*', "dots", "m5 5h0"),
    (b'>', "arrows", "m4 3l2 2-2 2"),
    (b'v', "arrows", "m3 4l2 2 2-2"),
    (b'<', "arrows", "m6 3l-2 2 2 2"),
    (b'^', "arrows", "m3 6l2-2 2 2"),
    (b'x', "crosses", "m3 3l4 4m0-4l-4 4"),
];

/// One side of a [`Picture`]. It writes only numbers and fixed text, so it needs no escaping.
pub struct Drawing<'a> {
    picture: &'a Picture,
    rows: &'a [String],
    name: &'static str,
    fault: Option<(usize, usize)>,
}

impl<'a> Drawing<'a> {
    pub fn expected(picture: &'a Picture) -> Self {
        Self { picture, rows: &picture.expected, name: "Expected", fault: None }
    }

    pub fn actual(picture: &'a Picture) -> Self {
        Self { picture, rows: &picture.actual, name: "Actual", fault: picture.fault }
    }

    /// The row and column of the fault in the maze's own coordinates.
    pub fn fault_place(picture: &Picture) -> Option<(i64, i64)> {
        picture.fault.map(|(row, column)| (picture.top + row as i64, picture.left + column as i64))
    }

    /// Whether two such drawings can be read side by side on a phone.
    pub fn is_narrow(&self) -> bool {
        self.columns() <= 10
    }

    fn columns(&self) -> usize {
        self.rows.iter().map(String::len).max().unwrap_or(0)
    }

    /// The top left corner of each cell that holds `wanted`.
    fn corners(&self, wanted: u8) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(move |(row, cells)| {
            memchr::memchr_iter(wanted, cells.as_bytes()).map(move |column| (column * CELL, row * CELL))
        })
    }

    /// Fills the cells that hold one of `wanted`, as one thick stroke along each row.
    fn fill(&self, f: &mut Formatter<'_>, class: &str, wanted: &[u8]) -> fmt::Result {
        write!(f, r#"<path class="fill {class}" d=""#)?;
        for (row, cells) in self.rows.iter().enumerate() {
            let (mut column, mut pen) = (0, None);
            for run in cells.as_bytes().chunk_by(|a, b| wanted.contains(a) == wanted.contains(b)) {
                if wanted.contains(&run[0]) {
                    match pen {
                        None => write!(f, "M{} {}", column * CELL, row * CELL + CELL / 2)?,
                        Some(pen) => write!(f, "m{} 0", (column - pen) * CELL)?,
                    }
                    write!(f, "h{}", run.len() * CELL)?;
                    pen = Some(column + run.len());
                }
                column += run.len();
            }
        }
        f.write_str(r#""/>"#)
    }

    fn cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.columns() * CELL, self.rows.len() * CELL);
        write!(f, r#"<rect class="floor" width="{width}" height="{height}"/>"#)?;
        self.fill(f, "route", b"*>v<^")?;
        write!(f, r#"<path class="grid" d="M0 0"#)?;
        (0..=self.rows.len()).try_for_each(|row| write!(f, "M0 {}h{width}", row * CELL))?;
        (0..=self.columns()).try_for_each(|column| write!(f, "M{} 0v{height}", column * CELL))?;
        f.write_str(r#""/>"#)?;
        self.fill(f, "walls", b"#")?;
        self.fill(f, "misplaced", b"x")?;
        for (mark, class, outline) in MARKS {
            if self.corners(mark).next().is_some() {
                write!(f, r#"<path class="{class}" d=""#)?;
                self.corners(mark).try_for_each(|(x, y)| write!(f, "M{x} {y}{outline}"))?;
                f.write_str(r#""/>"#)?;
            }
        }
        for letter in ['S', 'F'] {
            for (x, y) in self.corners(letter as u8) {
                write!(f, r#"<text class="end" x="{}" y="{}">{letter}</text>"#, x + CELL / 2, y + CELL / 2)?;
            }
        }
        if let Some((row, column)) = self.fault {
            let (x, y) = (column * CELL + CELL / 2, row * CELL + CELL / 2);
            // The halo keeps the ring clear against both walls and floor.
            for class in ["halo", "ring"] {
                write!(f, r#"<circle class="{class}" cx="{x}" cy="{y}" r="6"/>"#)?;
            }
        }
        Ok(())
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (self.rows.len(), self.columns());
        let side = (WIDTH / rows.max(columns).max(1)).clamp(CELL_PIXELS.0, CELL_PIXELS.1);
        let label_width = |first: i64, count: usize| {
            let digits = |number: i64| itoa::Buffer::new().format(number).len();
            digits(first).max(digits(first + count as i64 - 1)) * LABEL_PIXELS * 2 / 3 + 6
        };
        let (row_labels, column_labels) =
            (label_width(self.picture.top, rows), label_width(self.picture.left, columns));
        let (left, top) = (row_labels.max(column_labels / 2), LABEL_PIXELS + 8);
        let (width, height) = (left + columns * side + column_labels / 2, top + rows * side + side / 4);
        let marked: usize = MARKS.iter().map(|(mark, ..)| self.corners(*mark).count()).sum();
        write!(
            f,
            r#"<svg class="maze" width="{width}" height="{height}" viewBox="-{left} -{top} {width} {height}" "#
        )?;
        let name = self.name;
        write!(f, r#"role="img" aria-label="{name}: {rows} by {columns} cells, {marked} marked">"#)?;

        f.write_str(r#"<g class="rows">"#)?;
        for row in (0..rows).step_by((2 * LABEL_PIXELS).div_ceil(side)) {
            write!(
                f,
                r#"<text x="-5" y="{}">{}</text>"#,
                row * side + side / 2,
                self.picture.top + row as i64
            )?;
        }
        f.write_str(r#"</g><g class="columns">"#)?;
        for column in (0..columns).step_by((column_labels + LABEL_PIXELS).div_ceil(side)) {
            let (x, label) = (column * side + side / 2, self.picture.left + column as i64);
            write!(f, r#"<text x="{x}" y="-10">{label}</text>"#)?;
        }
        write!(f, r#"</g><g transform="scale({})">"#, side as f64 / CELL as f64)?;
        self.cells(f)?;
        f.write_str("</g></svg>")
    }
}
