package dev.thumbs.system.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.api.Ask.Verb;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.ThumbState;
import dev.thumbs.system.harness.Site;
import dev.thumbs.thumb.thumbs.Thumbs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** The model, which is just a set of pairs, beside the real thing. Each operation checks one against the other. */
final class World {

    record Pair(long user, long blog) {}

    private final Site site;
    private final Set<Pair> thumbs = new HashSet<>();
    /** Blogs that more than one user acts on, or that a quiet write touched: their counts may lag. */
    private final Set<Long> lagging = new HashSet<>();

    final List<Long> blogs = new ArrayList<>();
    int deferrals;

    World(Site site) {
        this.site = site;
    }

    List<Long> newBlogs(int count, boolean shared) {
        long first = Site.freshId();
        List<Long> ids = LongStream.range(first, first + count).boxed().toList();
        site.admin()
                .post(
                        "/api/admin/blogs",
                        ids.stream()
                                .map(id -> Map.of("id", id + "", "authorId", "1"))
                                .toList())
                .expect(200);
        blogs.addAll(ids);
        if (shared) {
            lagging.addAll(ids);
        }
        return ids;
    }

    /** Sends asks down both lanes, as the gateway does. */
    void ask(Thumbs service, List<Ask> asks) {
        List<Ask> deferred = send(service, false, asks);
        deferrals += deferred.size();
        if (!deferred.isEmpty()) {
            assertThat(send(service, true, deferred)).isEmpty();
        }
    }

    private List<Ask> send(Thumbs service, boolean thorough, List<Ask> asks) {
        List<Answer> answers = service.answer(new AskBatch(thorough, System.currentTimeMillis() + 12_000, asks));
        List<Ask> deferred = new ArrayList<>();
        for (int i = 0; i < asks.size(); i++) {
            if (answers.get(i).outcome() == Answer.Outcome.DEFERRED) {
                deferred.add(asks.get(i).withLoadToken(answers.get(i).loadToken()));
            } else {
                check(asks.get(i), answers.get(i));
            }
        }
        return deferred;
    }

    private void check(Ask ask, Answer answer) {
        assertThat(answer.outcome()).isEqualTo(Answer.Outcome.DONE);
        for (int i = 0; i < ask.blogIds().length; i++) {
            Pair pair = new Pair(ask.userId(), ask.blogIds()[i]);
            char prior = thumbs.contains(pair) ? Answer.YES : Answer.NO;
            if (ask.verb() != Verb.READ) {
                set(pair, ask.verb() == Verb.THUMB);
            }
            if (answer.counts()[i] == Answer.UNKNOWN_COUNT) {
                // A lookup timed out on a busy machine. The answer may then say less, but nothing wrong.
                assertThat(answer.flags().charAt(i)).isIn(prior, Answer.UNKNOWN);
                continue;
            }
            assertThat(answer.flags().charAt(i))
                    .as("%s %s: prior state", ask.verb(), pair)
                    .isEqualTo(prior);
            if (!lagging.contains(pair.blog())) {
                assertThat(answer.counts()[i])
                        .as("%s %s: count", ask.verb(), pair)
                        .isEqualTo(thumbs.contains(pair) ? 1 : 0);
            }
        }
    }

    void setQuietly(Rig rig, Pair pair, boolean thumbed) {
        ThumbState state = new ThumbState(pair.user(), pair.blog(), thumbed, 0);
        assertThatNoException()
                .isThrownBy(() -> rig.quietWrites.set(List.of(state), System.currentTimeMillis() + 12_000));
        lagging.add(pair.blog());
        set(pair, thumbed);
    }

    private void set(Pair pair, boolean thumbed) {
        if (thumbed) {
            thumbs.add(pair);
        } else {
            thumbs.remove(pair);
        }
    }

    void checkCountsEqualRows() {
        assertThat(site.sql()
                        .sql("SELECT blog_id FROM blog_count c WHERE blog_id IN (:blogs)"
                                + " AND thumbs <> (SELECT COUNT(*) FROM thumb t WHERE t.blog_id = c.blog_id)")
                        .param("blogs", blogs)
                        .query(Long.class)
                        .list())
                .as("blogs whose count is not their rows")
                .isEmpty();
    }

    void checkRowsEqualModel(List<Long> users) {
        assertThat(site.sql()
                        .sql("SELECT user_id, blog_id FROM thumb WHERE user_id IN (:users)")
                        .param("users", users)
                        .query((row, n) -> new Pair(row.getLong(1), row.getLong(2)))
                        .set())
                .isEqualTo(thumbs);
    }
}
