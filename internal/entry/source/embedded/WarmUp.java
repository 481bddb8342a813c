import java.io.*;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.*;

/** Loads the library classes that entries commonly use, so that they go in the class archive. */
public class WarmUp {
    public static void main(String[] args) throws IOException {
        Scanner scanner = new Scanner(new ByteArrayInputStream("045 1 2\n3\n".getBytes()));
        while (scanner.hasNextInt()) {
            System.out.printf("%03d %s %c%n", scanner.nextInt(), scanner.hasNext(), 'x');
        }
        scanner.hasNextLine();
        System.getenv("BATTLESHIP_SEED");
        BufferedReader reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream("0 4 5\n".getBytes())));
        String line = reader.readLine();
        List<Integer> cells = Arrays.stream(line.trim().split("\\s+")).map(Integer::parseInt).collect(Collectors.toList());
        cells.add(new StringTokenizer(line).countTokens() + new Random().nextInt(9) + ThreadLocalRandom.current().nextInt(9));
        cells.add((int) (Math.random() * IntStream.range(0, 9).filter(n -> n > 1).sum()));
        Collections.shuffle(cells);
        cells.sort(Comparator.comparingInt(n -> n));
        cells.removeIf(n -> n > 99);
        PrintWriter writer = new PrintWriter(System.out);
        writer.println(Arrays.asList(new LinkedList<>(cells), new ArrayDeque<>(cells), new PriorityQueue<>(cells),
                new HashSet<>(cells), new TreeSet<>(cells), new LinkedHashMap<>(), new Stack<>()));
        writer.flush();
    }
}
