package dev.thumbs.system.checker;

import dev.thumbs.system.checker.Findings.Kind;
import dev.thumbs.system.checker.Wire.Answer;
import java.util.BitSet;
import java.util.function.IntPredicate;
import tools.jackson.databind.JsonNode;

/**
 * What one user's answers imply about each of their thumbs. Every new answer is judged against the earlier ones.
 * An answered write settles a thumb; one with an unknown outcome leaves it open until the next answered write.
 */
final class History {

    private final int user;
    private final Cast cast;
    private final Findings findings;
    private final IntPredicate deleted;

    private final BitSet touched = new BitSet();
    private final BitSet thumbed = new BitSet();
    private final BitSet open = new BitSet();

    History(int user, Cast cast, Findings findings, IntPredicate deleted) {
        this.user = user;
        this.cast = cast;
        this.findings = findings;
        this.deleted = deleted;
    }

    synchronized int[] touchedBlogs() {
        return touched.stream().toArray();
    }

    synchronized boolean allows(int blog, boolean state) {
        return open.get(blog) || thumbed.get(blog) == state;
    }

    synchronized void wrote(int blog, boolean state, Answer answer) {
        touched.set(blog);
        if (answer.isSuccess()) {
            JsonNode body = answer.json();
            JsonNode changed = body.required("changed");
            if (!changed.isNull() && !allows(blog, state ^ changed.booleanValue())) {
                wrong(blog, "the answer to " + (state ? "a thumb" : "an unthumb") + " has the wrong changed", body);
            }
            if (answer.status() == 200
                    && (changed.isNull() || body.required("count").isNull())) {
                wrong(blog, "a 200 lacks something", body);
            }
            thumbed.set(blog, state);
            open.clear(blog);
            saw(blog, body);
        } else if (answer.isInDoubt()) {
            open.set(blog, open.get(blog) || thumbed.get(blog) != state);
        } else if (answer.status() != 429 && !(answer.status() == 404 && deleted.test(blog))) {
            wrong(blog, "a good write was refused", answer);
        }
    }

    synchronized void read(int[] blogs, Answer answer) {
        if (!answer.isSuccess()) {
            if (!answer.isInDoubt() && answer.status() != 429) {
                wrong(blogs[0], "a good read was refused", answer);
            }
            return;
        }
        JsonNode items = answer.json().required("items");
        int next = 0;
        for (int blog : blogs) {
            JsonNode item = items.path(next);
            if (item.path("blogId").asString("").equals(String.valueOf(cast.blogId(blog)))) {
                saw(blog, item);
                next++;
            } else if (!deleted.test(blog)) {
                wrong(blog, "a read left the blog out", items);
            }
        }
    }

    /** A purge was accepted. The user does nothing afterwards. */
    synchronized void purged() {
        thumbed.clear();
        open.clear();
    }

    private void saw(int blog, JsonNode item) {
        if (deleted.test(blog)) {
            return;
        }
        JsonNode flag = item.required("thumbed");
        if (!flag.isNull() && !allows(blog, flag.booleanValue())) {
            wrong(blog, "the user's own state is wrong", item);
        }
        if (item.required("count").isNull()) {
            return;
        }
        long count = item.get("count").longValue();
        long own = flag.asBoolean(false) ? 1 : 0;
        boolean exact = flag.isNull() ? count <= 1 && allows(blog, count == 1) : count == own;
        if (count < own || (cast.isPrivate(blog) && !exact)) {
            wrong(blog, "the count does not hold the user's own thumb once", item);
        }
    }

    private void wrong(int blog, String what, Object evidence) {
        findings.add(
                Kind.WRONG,
                "user %d, %s blog %d: %s: %s"
                        .formatted(
                                cast.userId(user),
                                cast.isPrivate(blog) ? "private" : "shared",
                                cast.blogId(blog),
                                what,
                                evidence));
    }
}
