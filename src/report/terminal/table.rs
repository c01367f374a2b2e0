//! Columns that line up, whatever styles and scripts their cells hold.

use unicode_width::UnicodeWidthStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Lays out rows of styled cells. A column in which every cell is empty takes no room.
pub fn table<const N: usize>(aligns: [Align; N], rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    let mut table = String::new();
    for row in rows {
        let cells = (0..N).filter(|column| widths[*column] > 0).map(|column| {
            let (cell, padding) = (&row[column], " ".repeat(widths[column] - width(&row[column])));
            match aligns[column] {
                _ if width(cell) == 0 => padding,
                Align::Left => format!("{cell}{padding}"),
                Align::Right => format!("{padding}{cell}"),
            }
        });
        table += cells.collect::<Vec<_>>().join("  ").trim_end();
        table.push('\n');
    }
    table
}

fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum()
}
