package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.gateway.batching.Batchers;
import dev.thumbs.gateway.batching.Deadline;
import dev.thumbs.gateway.batching.Lane;
import dev.thumbs.gateway.upstream.ThumbServiceApi;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Takes asks to thumb-service, in four lanes: reads and writes, each quick and thorough. */
@Component
public final class Asks {

    private final Lane<Ask, Answer> quickReads;
    private final Lane<Ask, Answer> thoroughReads;
    private final Lane<Ask, Answer> quickWrites;
    private final Lane<Ask, Answer> thoroughWrites;

    Asks(Batchers batchers, ServiceClients clients) {
        ThumbServiceApi api = clients.create(ThumbServiceApi.class);
        this.quickReads = lane(batchers, "quick_read", api::read, false);
        this.thoroughReads = lane(batchers, "thorough_read", api::read, true);
        this.quickWrites = lane(batchers, "quick_write", api::write, false);
        this.thoroughWrites = lane(batchers, "thorough_write", api::write, true);
    }

    /** Gives a {@link Answer.Outcome#DONE} answer, or fails with a 503 problem. */
    public Mono<Answer> ask(Ask ask) {
        boolean read = ask.verb() == Ask.Verb.READ;
        Lane<Ask, Answer> thorough = read ? thoroughReads : thoroughWrites;
        Deadline deadline = Deadline.fromNow();
        return (read ? quickReads : quickWrites)
                .ask(ask, deadline, deferred -> thorough.ask(ask.withLoadToken(deferred.loadToken()), deadline));
    }

    /** Makes thumb-service read a blog's count from MySQL into its caches. If that fails, they expire. */
    public Mono<Void> refresh(long blogId) {
        return thoroughReads
                .ask(new Ask(Ask.Verb.READ, 0, new long[] {blogId}, 0), Deadline.fromNow())
                .onErrorComplete()
                .then();
    }

    private static Lane<Ask, Answer> lane(
            Batchers batchers, String name, Function<AskBatch, Mono<List<Answer>>> call, boolean thorough) {
        return batchers.lane(
                name, (deadline, asks) -> call.apply(new AskBatch(thorough, deadline, asks)), Answer::outcome);
    }
}
