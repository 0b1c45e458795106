package dev.thumbs.system.bench.load;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The pairs of a run, the same for every run and every side. Pair n belongs to user {@code n % users}, and the sequence
 * holds its blog's rank in 16 bits. No pair occurs twice.
 */
public final class Sequence {

    public static final int MAX_BLOGS = 1 << Character.SIZE;

    private final ByteBuffer bytes;
    private final CharBuffer ranks;

    private Sequence(int length) {
        bytes = ByteBuffer.allocate(length * Character.BYTES);
        ranks = bytes.asCharBuffer();
    }

    /** Each user draws {@code depth} different blogs, each with a weight of one over its rank. */
    public static Sequence zipf(Population population, int depth) {
        double[] cumulative = new double[population.blogs()];
        Arrays.setAll(cumulative, rank -> (rank == 0 ? 0 : cumulative[rank - 1]) + 1.0 / (rank + 1));
        int[] lastDrawnBy = new int[population.blogs()];
        Arrays.fill(lastDrawnBy, -1);
        SplittableRandom random = new SplittableRandom(1);
        Sequence sequence = new Sequence(population.users() * depth);
        for (int user = 0; user < population.users(); user++) {
            for (int pass = 0; pass < depth; ) {
                int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
                int rank = found < 0 ? -found - 1 : found;
                if (lastDrawnBy[rank] != user) {
                    lastDrawnBy[rank] = user;
                    sequence.ranks.put(pass++ * population.users() + user, (char) rank);
                }
            }
        }
        return sequence;
    }

    /** Each user thumbs the first blog, once. */
    public static Sequence viral(int users) {
        return new Sequence(users);
    }

    public int length() {
        return ranks.capacity();
    }

    public int rank(int pair) {
        return ranks.get(pair);
    }

    /** How many of the first {@code pairs} go to the most popular blog. */
    public long thumbsOfFirstBlog(int pairs) {
        return IntStream.range(0, pairs).filter(pair -> rank(pair) == 0).count();
    }

    byte[] bytes() {
        return bytes.array();
    }
}
