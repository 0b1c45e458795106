package dev.thumbs.gateway.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class CountStreamTest {

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final List<String> sent = new ArrayList<>();
    private final List<Ask> asked = new ArrayList<>();
    private long stored;
    private final WatchedCounts counts = new WatchedCounts(ask -> {
        asked.add(ask);
        return Mono.just(Answer.done("0", new long[] {stored}));
    });
    private final List<WatchedCounts.Blog> blogs = counts.watch(new long[] {5, 5}, "one", 100);
    private CountStream stream;

    @BeforeEach
    void open() {
        Flux.<String>create(sink -> stream = new CountStream(blogs, sink, channel, 0))
                .subscribe(sent::add, error -> {}, () -> sent.add("end"));
    }

    @Test
    void aReaderWhoFellBehindGetsOnlyTheLatestCount() {
        countBecomes(1);
        setWritable(false);
        countBecomes(2);
        countBecomes(3);
        setWritable(true);
        countBecomes(3);
        countBecomes(Answer.UNKNOWN_COUNT);

        assertThat(sent)
                .containsExactly("data:{\"blogId\":\"5\",\"count\":1}\n\n", "data:{\"blogId\":\"5\",\"count\":3}\n\n");
    }

    @Test
    void aQuietStreamHasHeartbeatsUntilItIsOld() {
        stream.advance(CountStream.HEARTBEAT_NANOS);
        stream.advance(CountStream.HEARTBEAT_NANOS + 1);
        stream.advance(CountStream.MAX_AGE_NANOS + 1);

        assertThat(sent).containsExactly(":\n\n", "end");
    }

    @Test
    void aBlogIsPolledOnceForAllItsWatchersAndNotAfterTheLast() {
        List<WatchedCounts.Blog> second = counts.watch(new long[] {5}, "another", 100);
        counts.poll().block();
        counts.unwatch(blogs);
        counts.poll().block();
        counts.unwatch(second);
        counts.poll().block();

        assertThat(asked).hasSize(2).allSatisfy(ask -> assertThat(ask.blogIds()).containsExactly(5));
    }

    private void countBecomes(long count) {
        stored = count;
        counts.poll().block();
        stream.advance(1);
    }

    private void setWritable(boolean writable) {
        channel.unsafe().outboundBuffer().setUserDefinedWritability(1, writable);
    }
}
