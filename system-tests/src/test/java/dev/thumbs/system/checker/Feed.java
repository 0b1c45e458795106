package dev.thumbs.system.checker;

import dev.thumbs.system.checker.Findings.Kind;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Reply;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Replays the change feed. Each change must flip its thumb, in its user's order, and the end must equal the rows. */
final class Feed {

    private static final int PAGE = 5000;

    private final Client admin;
    private final Set<Integer> deleted;
    private final Cast cast;
    private final Findings findings;
    private final Rows replayed = new Rows();
    private final Map<Integer, Instant> latest = new HashMap<>();
    private String cursor = "latest";
    private long changes;

    Feed(Client admin, Cast cast, Findings findings, Set<Integer> deleted) {
        this.deleted = deleted;
        this.admin = admin;
        this.cast = cast;
        this.findings = findings;
    }

    /** Reads to the feed's present end. False if the platform failed first; the next call resumes. */
    boolean catchUp() {
        while (true) {
            Reply page = admin.get("/api/admin/changes?limit=" + PAGE + "&cursor=" + cursor);
            if (page.status() >= 500) {
                return false;
            }
            List<JsonNode> items = page.items();
            items.forEach(this::replay);
            cursor = page.json().required("nextCursor").stringValue();
            if (items.size() < PAGE) {
                return true;
            }
        }
    }

    void compare(Rows rows) {
        for (Set<Integer> users : List.of(rows.users(), replayed.users())) {
            for (int user : users) {
                BitSet differing = (BitSet) rows.of(user).clone();
                differing.xor(replayed.of(user));
                differing.stream().forEach(blog -> {
                    replayed.of(user).flip(blog);
                    findings.add(Kind.MISFED, "the replay differs from the row " + cast.pair(user, blog));
                });
            }
        }
    }

    long changes() {
        return changes;
    }

    private void replay(JsonNode change) {
        long userId = Long.parseLong(change.required("userId").stringValue());
        if (!cast.hasUser(userId)) {
            return;
        }
        changes++;
        int user = cast.user(userId);
        int blog = cast.blog(Long.parseLong(change.required("blogId").stringValue()));
        boolean thumbed = change.required("thumbed").booleanValue();
        Instant at = Instant.parse(change.required("at").stringValue());
        if (replayed.of(user).get(blog) == thumbed) {
            findings.add(Kind.MISFED, "a change changes nothing: " + change);
        }
        replayed.of(user).set(blog, thumbed);
        // The rows of a deleted blog go at a time that is none of the user's doing.
        Instant before = deleted.contains(blog) ? null : latest.put(user, at);
        if (before != null && at.isBefore(before)) {
            findings.add(Kind.MISFED, change + " follows the same user's change of " + before);
        }
        if (!change.required("authorId").stringValue().equals(String.valueOf(cast.authorId(blog)))) {
            findings.add(Kind.MISFED, "the wrong author: " + change);
        }
    }
}
