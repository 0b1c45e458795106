package dev.thumbs.gateway.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.Internal;
import dev.thumbs.gateway.batching.Lane;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Takes asks to thumb-service, in four lanes: reads and writes, each quick and thorough. */
@Component
public final class Asks {

    private static final Lane.Endpoint<Answer> ENDPOINT =
            new Lane.Endpoint<>(Internal.ASKS, Answer[].class, Answer::outcome);

    private final Lane<Ask, Answer> quickReads;
    private final Lane<Ask, Answer> thoroughReads;
    private final Lane<Ask, Answer> quickWrites;
    private final Lane<Ask, Answer> thoroughWrites;

    Asks(Lane.Road road) {
        this.quickReads = lane("quick_read", road, true, false);
        this.thoroughReads = lane("thorough_read", road, true, true);
        this.quickWrites = lane("quick_write", road, false, false);
        this.thoroughWrites = lane("thorough_write", road, false, true);
    }

    /** Gives a {@link Answer.Outcome#DONE} answer, or fails with a 503 problem. */
    public Mono<Answer> ask(Ask ask) {
        boolean read = ask.verb() == Ask.Verb.READ;
        Lane<Ask, Answer> thorough = read ? thoroughReads : thoroughWrites;
        return (read ? quickReads : quickWrites)
                .ask(ask, deferred -> thorough.ask(ask.withLoadToken(deferred.loadToken())));
    }

    /** Makes thumb-service read a blog's count from MySQL into its caches. If that fails, they expire. */
    public Mono<Void> refresh(long blogId) {
        return thoroughReads
                .ask(new Ask(Ask.Verb.READ, 0, new long[] {blogId}, 0))
                .onErrorComplete()
                .then();
    }

    private static Lane<Ask, Answer> lane(String name, Lane.Road road, boolean reads, boolean thorough) {
        return new Lane<>(name, road, ENDPOINT, reads, (deadline, asks) -> new AskBatch(thorough, deadline, asks));
    }
}
