package dev.thumbs.system.checker;

import dev.thumbs.system.checker.Wire.Answer;
import io.netty.handler.codec.http.HttpMethod;
import java.util.SplittableRandom;
import reactor.core.publisher.Mono;

/**
 * One user, who acts once at a time. They work through the shared blogs and seldom go back, so at every moment some
 * thumbs get their last write. Without that, a later write would hide a lost one.
 */
final class Actor {

    /** An answer, and the kind of request that it answers. */
    record Outcome(String kind, Answer answer) {}

    final int user;
    final History history;

    private final Cast cast;
    private final Wire wire;
    private final String token;
    private final SplittableRandom random;
    private final int start;
    private int steps;
    private int lastWritten = Cast.VIRAL;
    private boolean lastState;
    private boolean inDoubt;

    Actor(int user, String token, Cast cast, Wire wire, History history, long seed) {
        this.user = user;
        this.token = token;
        this.cast = cast;
        this.wire = wire;
        this.history = history;
        random = new SplittableRandom(seed * 1_000_003 + user);
        start = random.nextInt(cast.sharedBlogs());
    }

    double nextFraction() {
        return random.nextDouble();
    }

    /**
     * One action in four is a read, which includes the blog last written. A write in doubt is often followed by its
     * opposite, which it would undo if it landed late.
     */
    Mono<Outcome> act() {
        if (inDoubt && random.nextBoolean()) {
            return write(lastWritten, !lastState);
        }
        if (random.nextInt(4) == 0) {
            int other = pickBlog();
            return read(other == lastWritten ? new int[] {other} : new int[] {lastWritten, other})
                    .map(answer -> new Outcome("read", answer));
        }
        if (random.nextInt(3) == 0) {
            steps++;
        }
        return write(pickBlog(), random.nextInt(5) < 3);
    }

    private Mono<Outcome> write(int blog, boolean state) {
        lastWritten = blog;
        lastState = state;
        return wire.send(
                        state ? HttpMethod.PUT : HttpMethod.DELETE, "/api/blogs/" + cast.blogId(blog) + "/thumb", token)
                .doOnNext(answer -> {
                    inDoubt = answer.isInDoubt();
                    history.wrote(blog, state, answer);
                })
                .map(answer -> new Outcome("write", answer));
    }

    Mono<Answer> read(int[] blogs) {
        return wire.send(HttpMethod.GET, "/api/thumbs?blogIds=" + cast.blogIds(blogs), token)
                .doOnNext(answer -> history.read(blogs, answer));
    }

    private int pickBlog() {
        int choice = random.nextInt(20);
        if (choice < 8 && user < Workload.OWNERS) {
            return cast.sharedBlogs() + user;
        }
        if (choice < 2) {
            return Cast.VIRAL;
        }
        int step = choice == 19 ? random.nextInt(steps + 1) : steps + random.nextInt(2);
        return (start + step) % cast.sharedBlogs();
    }
}
