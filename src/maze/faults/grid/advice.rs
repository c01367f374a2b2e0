//! What to tell a student about each fault. The first sentence must do as a headline.

use super::GridFault;

pub fn advice(fault: GridFault) -> &'static str {
    match fault {
        GridFault::NotShortest => {
            "Your path is valid but not the shortest. Explore cells in the order in which you found them, as a queue does, and set each cell's predecessor only once."
        }
        GridFault::RowWrap => {
            "Your path wraps round from one row to the next. In a flat array the index after a row's last cell is the next row's first, so check the column before you step east or west."
        }
        GridFault::EdgeWrap => {
            "Your path leaves by one edge and comes back by the opposite one. Check that a neighbour's row and column are inside the grid; in Python, index -1 is the last item."
        }
        GridFault::DiagonalSteps => {
            "Your path takes diagonal steps. Only north, west, south and east are allowed."
        }
        GridFault::ThroughWalls => {
            "Your path goes through walls. In each of the four directions, check that the neighbour is not # before you add it to the queue."
        }
        GridFault::StartOverwritten => {
            "You overwrite S with a mark. When you trace the path back, stop before the start."
        }
        GridFault::FinishOverwritten => {
            "You overwrite F with a mark. Trace the path back from the cell before the finish."
        }
        GridFault::BothOverwritten => "You overwrite S and F with marks. Mark only the cells between them.",
        GridFault::ExploredMarked => {
            "You mark every cell that you explore. Keep the visited cells apart from the maze, and mark only those met by following predecessors back from F."
        }
        GridFault::HeaderWrittenSwapped => {
            "You swap rows and columns in the header that you write. The number of rows comes first."
        }
        GridFault::HeaderReadSwapped => {
            "You swap rows and columns. The header gives the number of rows first, and a cell's index is row * columns + column."
        }
        GridFault::Transposed => {
            "You swap rows and columns when you write the maze. Each line is a row, so the outer loop runs over the rows."
        }
        GridFault::HeaderLeftOut => {
            "You leave out the header line. Write the numbers of rows and columns before the maze, as the input does."
        }
    }
}
