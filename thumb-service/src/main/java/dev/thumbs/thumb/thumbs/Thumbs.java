package dev.thumbs.thumb.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.thumb.counts.Counts;
import dev.thumbs.thumb.state.LiveStates;
import dev.thumbs.thumb.state.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Answers a batch of thumbs, unthumbs or state reads: counts first, then one script, then the sums. */
@Component
public class Thumbs {

    private final Counts counts;
    private final Snapshots snapshots;
    private final LiveStates states;

    public Thumbs(Counts counts, Snapshots snapshots, LiveStates states) {
        this.counts = counts;
        this.snapshots = snapshots;
        this.states = states;
    }

    public List<Answer> answer(AskBatch batch) {
        Optional<Basis> snapshot = batch.thorough() ? snapshots.take(batch.asks()) : Optional.empty();
        Basis basis = snapshot.orElseGet(() -> new Basis(counts.cached(batch.asks()), null));

        List<Visit> visits = new ArrayList<>();
        List<Visit> reads = new ArrayList<>();
        List<Visit> writes = new ArrayList<>();
        for (Ask ask : batch.asks()) {
            BlogCount count = basis.count(ask, ask.blogIds()[0]);
            long version = batch.thorough() ? Visit.REGARDLESS : count == null ? Visit.NO_COUNT : count.version();
            Visit visit = new Visit(ask, version);
            visits.add(visit);
            if (ask.verb() != Ask.Verb.READ) {
                if (count == null || count.count() != BlogCount.GONE) {
                    writes.add(visit);
                }
            } else if (ask.userId() != 0) {
                reads.add(visit);
            }
        }
        states.write(writes, batch.deadline());
        states.read(reads);

        List<Answer> answers = new ArrayList<>(visits.size());
        int pair = 0;
        for (Visit visit : visits) {
            answers.add(conclude(visit, basis, pair, batch.thorough()));
            pair += visit.ask().blogIds().length;
        }
        return answers;
    }

    private static Answer conclude(Visit visit, Basis basis, int firstPair, boolean thorough) {
        if (visit.outcome() == Outcome.DEFERRED) {
            return Answer.deferred(visit.loadToken());
        }
        if (visit.outcome() != Outcome.DONE) {
            return Answer.failed(visit.outcome());
        }
        Answer answer = basis.answer(visit, firstPair);
        // The write script has deferred each write that would be inexact, so only reads are deferred here.
        return thorough || isExact(answer) ? answer : Answer.deferred(visit.loadToken());
    }

    private static boolean isExact(Answer answer) {
        for (long count : answer.counts()) {
            if (count == Answer.UNKNOWN_COUNT) {
                return false;
            }
        }
        return true;
    }
}
