package dev.thumbs.thumb.drops;

import java.util.Optional;

/**
 * How far a stock's load has come: the {@code load} field of {@code stock.lua}.
 *
 * @param token names this one load, and is all that the field holds once it has finished
 * @param position a bucket's scan cursor, or the last user id that was read from MySQL
 */
record LoadMark(String token, Source source, String position) {

    /** In the order that a claim passes through them. So a load that reads them in this order can't miss one. */
    enum Source {
        OPEN_BUCKET,
        SEALED_BUCKET,
        MYSQL
    }

    private static final String START = "0";
    static final String FIRST_PLACE = Source.OPEN_BUCKET + ":" + START;

    /** Empty if the load has finished. */
    static Optional<LoadMark> parse(String text) {
        String[] parts = text.split(":", -1);
        return parts.length == 1
                ? Optional.empty()
                : Optional.of(new LoadMark(parts[0], Source.valueOf(parts[1]), parts[2]));
    }

    LoadMark at(String next) {
        return new LoadMark(token, source, next);
    }

    LoadMark startOf(Source next) {
        return new LoadMark(token, next, START);
    }

    String text() {
        return token + ":" + source + ":" + position;
    }
}
