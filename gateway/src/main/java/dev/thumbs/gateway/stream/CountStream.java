package dev.thumbs.gateway.stream;

import dev.thumbs.common.api.Answer;
import io.netty.channel.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.FluxSink;

/** One reader's stream. It queues nothing: a reader who falls behind gets the latest counts when they catch up. */
final class CountStream {

    static final long HEARTBEAT_NANOS = TimeUnit.SECONDS.toNanos(14);

    /** Readers then reconnect, which spreads them over new gateways and applies new address denials. */
    static final long MAX_AGE_NANOS = TimeUnit.MINUTES.toNanos(30);

    private final List<WatchedCounts.Blog> blogs;
    private final long[] sent;
    private final FluxSink<String> events;
    private final Channel channel;
    private final long openedAt;
    private long sentAt;

    CountStream(List<WatchedCounts.Blog> blogs, FluxSink<String> events, Channel channel, long now) {
        this.blogs = blogs;
        this.sent = new long[blogs.size()];
        this.events = events;
        this.channel = channel;
        this.openedAt = now;
        this.sentAt = now;
        Arrays.fill(sent, Answer.UNKNOWN_COUNT);
    }

    /** Sends the counts that have changed since the last call, in one write. */
    void advance(long now) {
        if (!channel.isWritable() || events.requestedFromDownstream() == 0) {
            return;
        }
        if (now - openedAt > MAX_AGE_NANOS) {
            end();
        } else {
            String changes = changes();
            if (!changes.isEmpty() || now - sentAt > HEARTBEAT_NANOS) {
                sentAt = now;
                events.next(changes.isEmpty() ? ":\n\n" : changes);
            }
        }
    }

    void end() {
        events.complete();
    }

    private String changes() {
        StringBuilder text = new StringBuilder(0);
        for (int i = 0; i < sent.length; i++) {
            WatchedCounts.Blog blog = blogs.get(i);
            long count = blog.count;
            if (count >= 0 && count != sent[i]) {
                sent[i] = count;
                text.append("data:{\"blogId\":\"").append(blog.id);
                text.append("\",\"count\":").append(count).append("}\n\n");
            }
        }
        return text.toString();
    }
}
