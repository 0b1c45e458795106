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

    /** Thumbs that a purge must remove. They may still be seen while it runs. */
    private final BitSet doomed = new BitSet();

    /** Since the time that a purge will name: the thumbs that were certainly given, and those that may have been. */
    private final BitSet given = new BitSet();

    private final BitSet maybeGiven = new BitSet();
    private boolean erased;

    History(int user, Cast cast, Findings findings, IntPredicate deleted) {
        this.user = user;
        this.cast = cast;
        this.findings = findings;
        this.deleted = deleted;
    }

    synchronized int[] touchedBlogs() {
        return touched.stream().toArray();
    }

    /** Whether the pair may be in this state once the platform has finished its work. */
    synchronized boolean allowsAtEnd(int blog, boolean state) {
        return (erased || doomed.get(blog)) ? !state : allows(blog, state);
    }

    private boolean allows(int blog, boolean state) {
        return open.get(blog) || thumbed.get(blog) == state || (doomed.get(blog) && !state);
    }

    synchronized void wrote(int blog, boolean state, Answer answer) {
        if (erased) {
            return;
        }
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
            noteTime(blog, state);
            thumbed.set(blog, state);
            open.clear(blog);
            doomed.clear(blog);
            saw(blog, body);
        } else if (answer.isInDoubt()) {
            open.set(blog, open.get(blog) || thumbed.get(blog) != state);
            if (state && doomed.get(blog)) {
                doomed.clear(blog);
                open.set(blog);
            }
        } else if (answer.status() != 429 && !(answer.status() == 404 && deleted.test(blog))) {
            wrong(blog, "a good write was refused", answer);
        }
    }

    synchronized void read(int[] blogs, Answer answer) {
        if (erased) {
            return;
        }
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

    /** A purge was accepted: all that the user has done so far is to go, and nothing that they do from now on. */
    synchronized void purged() {
        doomed.or(thumbed);
        doomed.or(open);
    }

    synchronized void sinceBegins() {
        given.clear();
        maybeGiven.clear();
    }

    /** A purge of the thumbs given from {@link #sinceBegins} on was accepted. */
    synchronized void purgedSince() {
        doomed.or(given);
        open.or(maybeGiven);
    }

    /** No row may remain. The answers until the gateway refuses the user's token say nothing. */
    synchronized void erased() {
        erased = true;
    }

    synchronized boolean isErased() {
        return erased;
    }

    /** A thumb gets a new time unless it repeats one that stands. */
    private void noteTime(int blog, boolean state) {
        if (!state) {
            given.clear(blog);
            maybeGiven.clear(blog);
        } else if (open.get(blog)) {
            maybeGiven.set(blog);
        } else if (!thumbed.get(blog)) {
            given.set(blog);
        }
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
