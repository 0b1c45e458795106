package dev.thumbs.blog.blogs;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.thumbs.blog.adminlog.AdminLog;
import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.model.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Registers posts that live in a site's own system, under their own ids. A repeat updates what it names. */
@Service
final class Registry {

    /** Keeps a statement of the longest blogs under MariaDB's default packet limit. */
    private static final int ROWS_A_STATEMENT = 50;

    /** A post as the site sends it, which may be a blog that it has read. */
    @JsonIgnoreProperties({"authorName", "excerpt", "thumbCount", "revision"})
    record Post(
            @Nullable String id,
            @Nullable String authorId,
            @Nullable String title,
            @Nullable String content,
            @Nullable String createdAt) {

        BlogRow toRow(long blogId) {
            return BlogRow.of(
                    blogId,
                    Ids.parse("authorId", authorId),
                    new Text(title, content),
                    createdAt == null ? null : Times.parse("createdAt", createdAt));
        }
    }

    /** What became of a row: refused, created or else updated. */
    record Result(boolean created, @Nullable Problem refusal) {}

    private final BlogMapper mapper;
    private final NewIds ids;
    private final Restrictions restrictions;
    private final AdminLog log;
    private final SharedAnswers answers;
    private final Transactions transactions;
    private final CreationTime creationTime;

    Registry(
            BlogMapper mapper,
            NewIds ids,
            Restrictions restrictions,
            AdminLog log,
            SharedAnswers answers,
            Transactions transactions,
            CreationTime creationTime) {
        this.mapper = mapper;
        this.ids = ids;
        this.restrictions = restrictions;
        this.log = log;
        this.answers = answers;
        this.transactions = transactions;
        this.creationTime = creationTime;
    }

    /** One result for each row, in order. */
    List<Result> register(Caller admin, List<BlogRow> rows) {
        if (rows.isEmpty()) {
            return List.of();
        }
        List<Result> results = transactions.call(() -> {
            List<Result> stored = store(rows);
            long accepted =
                    stored.stream().filter(result -> result.refusal() == null).count();
            if (accepted > 0) {
                log.add(admin, AdminAction.Kind.REGISTER_BLOGS, rows.get(0).id(), accepted + " of " + rows.size());
            }
            return stored;
        });
        answers.evictAll();
        return results;
    }

    private List<Result> store(List<BlogRow> rows) {
        // An id without a row has nothing to lock, so all who create blogs take turns at the id counter.
        ids.next();
        Map<Long, Restriction> authors =
                restrictions.hold(rows.stream().map(BlogRow::authorId).collect(Collectors.toSet()));
        Map<Long, Boolean> deletedById = new HashMap<>();
        mapper.lock(rows.stream().map(BlogRow::id).toList())
                .forEach(blog -> deletedById.put(blog.blogId(), blog.deleted()));

        Instant now = creationTime.now();
        List<Result> results = new ArrayList<>();
        List<BlogRow> inserts = new ArrayList<>();
        List<BlogRow> updates = new ArrayList<>();
        for (BlogRow row : rows) {
            if (authors.get(row.authorId()) == Restriction.ERASED) {
                results.add(refused("author_erased", "User " + row.authorId() + " was erased."));
            } else if (deletedById.getOrDefault(row.id(), false)) {
                results.add(refused("blog_deleted", "Blog " + row.id() + " was deleted, and ids are never reused."));
            } else if (deletedById.putIfAbsent(row.id(), false) == null) {
                inserts.add(row.orDefaults(now));
                results.add(new Result(true, null));
            } else {
                updates.add(row);
                results.add(new Result(false, null));
            }
        }
        for (int from = 0; from < inserts.size(); from += ROWS_A_STATEMENT) {
            mapper.create(inserts.subList(from, Math.min(inserts.size(), from + ROWS_A_STATEMENT)));
        }
        for (BlogRow row : updates) {
            mapper.revise(row);
            mapper.setAuthor(row.id(), row.authorId());
        }
        return results;
    }

    private static Result refused(String code, String detail) {
        return new Result(false, new Problem(409, code, detail));
    }
}
