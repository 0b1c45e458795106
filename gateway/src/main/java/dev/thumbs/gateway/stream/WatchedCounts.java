package dev.thumbs.gateway.stream;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.limits.Shares;
import dev.thumbs.gateway.thumbs.BlogIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The latest count of each blog that some stream watches. A blog is polled once, however many watch it. */
final class WatchedCounts {

    /** Asks out at once. They share batches with readers' own, which must stay small. */
    private static final int ASKS_AT_ONCE = 4;

    /** Blogs that don't exist are asked about only in every so many rounds. */
    private static final int ROUNDS_FOR_ABSENT = 20;

    /** One address may bring in a fifth of all watched blogs. */
    private static final int SHARES = 5;

    /** A watched blog. Its count is negative while it is unknown or the blog is absent. */
    static final class Blog {

        final long id;
        volatile long count = Answer.UNKNOWN_COUNT;
        private final Object firstWatcher;
        private int watchers;

        private Blog(long id, Object firstWatcher) {
            this.firstWatcher = firstWatcher;
            this.id = id;
        }
    }

    private final Function<Ask, Mono<Answer>> asks;
    private final Map<Long, Blog> blogs = new HashMap<>();
    private final Shares places = new Shares(Problems.OVERLOADED);
    private long round;

    WatchedCounts(Function<Ask, Mono<Answer>> asks) {
        this.asks = asks;
    }

    synchronized int size() {
        return blogs.size();
    }

    /** A blog counts toward the share of whoever watched it first, so joining those that others watch is free. */
    synchronized List<Blog> watch(long[] ids, Object watcher, int total) {
        long added = Arrays.stream(ids)
                .distinct()
                .filter(id -> !blogs.containsKey(id))
                .count();
        if (added > 0) {
            places.take(watcher, added, Math.max(BlogIds.MAX, total / SHARES), total);
        }
        List<Blog> watched = Arrays.stream(ids)
                .distinct()
                .mapToObj(id -> blogs.computeIfAbsent(id, unwatched -> new Blog(id, watcher)))
                .toList();
        watched.forEach(blog -> blog.watchers++);
        return watched;
    }

    synchronized void unwatch(List<Blog> watched) {
        for (Blog blog : watched) {
            blog.watchers--;
            if (blog.watchers == 0) {
                blogs.remove(blog.id);
                places.giveBack(blog.firstWatcher, 1);
            }
        }
    }

    /** Reads the counts as an anonymous viewer. One that can't be read keeps its last value. */
    Mono<Void> poll() {
        return Flux.defer(() -> Flux.fromIterable(due()))
                .buffer(BlogIds.MAX)
                .flatMap(this::read, ASKS_AT_ONCE)
                .then();
    }

    private synchronized List<Blog> due() {
        round++;
        List<Blog> due = new ArrayList<>(blogs.values());
        if (round % ROUNDS_FOR_ABSENT != 0) {
            due.removeIf(blog -> blog.count == BlogCount.GONE);
        }
        return due;
    }

    private Mono<Answer> read(List<Blog> group) {
        long[] ids = group.stream().mapToLong(blog -> blog.id).toArray();
        return asks.apply(new Ask(Ask.Verb.READ, 0, ids, 0))
                .doOnNext(answer -> {
                    for (int i = 0; i < ids.length; i++) {
                        if (answer.counts()[i] != Answer.UNKNOWN_COUNT) {
                            group.get(i).count = answer.counts()[i];
                        }
                    }
                })
                .onErrorComplete();
    }
}
