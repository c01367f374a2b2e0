// Example submission: a correct search in a folder of Java files.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

public final class Solver {
    private static final StreamTokenizer INPUT =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    private static int readInt() throws IOException {
        INPUT.nextToken();
        return (int) INPUT.nval;
    }

    private static Location readLocation() throws IOException {
        return new Location(readInt(), readInt());
    }

    public static void main(String[] args) throws IOException {
        Set<Location> unvisited = new HashSet<>();
        for (int count = readInt(); count > 0; count--) {
            unvisited.add(readLocation());
        }
        Location start = readLocation();
        Location end = readLocation();

        Deque<Location> path = new ArrayDeque<>();
        path.addLast(start);
        unvisited.remove(start);
        while (!path.isEmpty() && !path.getLast().equals(end)) {
            if (!path.getLast().hasNextNeighbor()) {
                path.removeLast();
                continue;
            }
            Location neighbor = path.getLast().nextNeighbor();
            if (unvisited.remove(neighbor)) {
                path.addLast(neighbor);
            }
        }

        StringBuilder answer = new StringBuilder(path.isEmpty() ? "No solution found\n" : "Solution found:\n");
        for (Location location : path) {
            answer.append(location.row).append(' ').append(location.col).append('\n');
        }
        System.out.print(answer);
    }
}
