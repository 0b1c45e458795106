package dev.thumbs.common.api;

/**
 * A blog's stored count.
 *
 * @param count {@link #GONE} for a blog that was deleted or never existed
 * @param version rises with every change of the blog's rows, count or existence; 0 only if it never existed
 */
public record BlogCount(long blogId, long count, long version) {

    public static final long GONE = -1;

    public static BlogCount absent(long blogId) {
        return new BlogCount(blogId, GONE, 0);
    }
}
