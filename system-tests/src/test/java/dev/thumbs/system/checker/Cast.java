package dev.thumbs.system.checker;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * The ids of one run's users, blogs and authors: fresh ranges above 2^53, where a Lua number would round them.
 * Shared blogs come first, then the one private blog of each owner.
 */
record Cast(long base, int sharedBlogs) {

    static final int VIRAL = 0;

    private static final int RANGE = 1_000_000;

    static Cast fresh(int sharedBlogs) {
        return new Cast(ThreadLocalRandom.current().nextLong(1L << 53, 1L << 54), sharedBlogs);
    }

    int blogs() {
        return sharedBlogs + Workload.OWNERS;
    }

    boolean isPrivate(int blog) {
        return blog >= sharedBlogs;
    }

    long userId(int user) {
        return base + user;
    }

    long lastUserId() {
        return base + RANGE - 1;
    }

    boolean hasUser(long userId) {
        return userId >= base && userId <= lastUserId();
    }

    int user(long userId) {
        return Math.toIntExact(userId - base);
    }

    long blogId(int blog) {
        return base + RANGE + blog;
    }

    String blogIds(int[] blogs) {
        return Arrays.stream(blogs)
                .mapToObj(blog -> String.valueOf(blogId(blog)))
                .collect(Collectors.joining(","));
    }

    int blog(long blogId) {
        return Math.toIntExact(blogId - base - RANGE);
    }

    String pair(int user, int blog) {
        return userId(user) + ":" + blogId(blog);
    }

    long authorId(int blog) {
        return base + 2L * RANGE + blog % Workload.AUTHORS;
    }
}
