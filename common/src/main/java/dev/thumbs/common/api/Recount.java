package dev.thumbs.common.api;

import java.util.List;

/**
 * Asks blog-service to compare the next page of a shard's stored counts with their rows.
 *
 * @param after the last page's {@link Page#last}, or 0
 */
public record Recount(long after, int shardIndex, int shardTotal) {

    /** blog-service: POST a {@link Recount}, get a {@link Page}. */
    public static final String PAGES = "/internal/recounts";
    /** blog-service: POST a blog id to set its count to its rows, get the {@link BlogCount}. */
    public static final String REPAIRS = "/internal/recounts/repairs";

    /**
     * What one page held.
     *
     * @param last the highest blog id passed, or 0 if there were no more
     */
    public record Page(long last, int checked, List<Drift> drifts) {}

    /**
     * A blog whose count, heat or times were wrong within one snapshot.
     *
     * @param fault what was wrong, to follow the blog's name in a sentence
     */
    public record Drift(long blogId, String fault) {}
}
