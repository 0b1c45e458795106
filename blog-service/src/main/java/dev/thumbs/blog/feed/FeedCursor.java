package dev.thumbs.blog.feed;

import dev.thumbs.blog.feed.Outbox.Place;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.model.Partitions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Where a reader of the change feed is. As text, it is the number of each partition's next change, then the turn, then
 * after a dot each partition's mark. The cursors of version 0.1.0 end before the dot, and their marks are 0.
 *
 * @param turn the partition to read first, so that a busy one can't starve the others
 */
record FeedCursor(List<Place> places, int turn) {
    private static final Cursors NUMBERS = new Cursors("changes");
    private static final Cursors MARKS = new Cursors("m");

    static FeedCursor parse(String text) {
        String[] parts = text.split("\\.", 2);
        long[] numbers = NUMBERS.readBetween(parts[0], 2, Partitions.MAX + 1);
        int count = numbers.length - 1;
        long[] marks = parts.length == 1 ? new long[count] : MARKS.readBetween(parts[1], count, count);
        return new FeedCursor(
                IntStream.range(0, count)
                        .mapToObj(p -> new Place(numbers[p], marks[p]))
                        .toList(),
                (int) (numbers[count] % count));
    }

    String text() {
        return NUMBERS.write(LongStream.concat(places.stream().mapToLong(Place::next), LongStream.of(turn))
                        .toArray())
                + "." + MARKS.write(places.stream().mapToLong(Place::mark).toArray());
    }
}
