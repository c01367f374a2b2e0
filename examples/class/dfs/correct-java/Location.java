// Example submission: the location class of a correct search in a folder of Java files.
final class Location {
    private static final int[] ROW_STEP = {0, 1, 0, -1};
    private static final int[] COL_STEP = {1, 0, -1, 0};

    final int row;
    final int col;
    private int nextDirection;

    Location(int row, int col) {
        this.row = row;
        this.col = col;
    }

    boolean hasNextNeighbor() {
        return nextDirection < ROW_STEP.length;
    }

    Location nextNeighbor() {
        int direction = nextDirection++;
        return new Location(row + ROW_STEP[direction], col + COL_STEP[direction]);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Location && row == ((Location) other).row && col == ((Location) other).col;
    }

    @Override
    public int hashCode() {
        return 20011 * row + col;
    }
}
