package dev.thumbs.system.bench.load;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Consecutive blogs, the most popular first. Each run gets a catalog that nobody has thumbed, so the same sequence
 * gives new pairs every time.
 *
 * @param first the number of the first blog
 */
public record Catalog(long first, int size) {

    public long id(int rank) {
        return Population.blogId(first + rank);
    }

    public long lastId() {
        return id(size - 1);
    }

    public Catalog slice(int from, int length) {
        return new Catalog(first + from, Math.min(length, size - from));
    }

    public String ids(String separator) {
        return IntStream.range(0, size).mapToObj(rank -> "" + id(rank)).collect(Collectors.joining(separator));
    }
}
