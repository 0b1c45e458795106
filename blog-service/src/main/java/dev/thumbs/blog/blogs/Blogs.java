package dev.thumbs.blog.blogs;

import dev.thumbs.blog.adminlog.AdminLog;
import dev.thumbs.blog.chores.Chores;
import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.drops.Claims;
import dev.thumbs.blog.idempotency.IdempotencyKeys;
import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.Chore;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Writes blogs. Each write commits first and then evicts this instance's shared answers; others' expire. */
@Service
public final class Blogs {

    private static final int DELETE_BATCH = 100;
    private static final long FIRST_REVISION = 1;

    private record Created(long id, Instant at) {}

    private final BlogMapper mapper;
    private final NewIds ids;
    private final IdempotencyKeys keys;
    private final Restrictions restrictions;
    private final Chores chores;
    private final Claims claims;
    private final AdminLog log;
    private final SharedAnswers answers;
    private final Transactions transactions;
    private final CreationTime creationTime;
    private final Clock clock;

    Blogs(
            BlogMapper mapper,
            NewIds ids,
            IdempotencyKeys keys,
            Restrictions restrictions,
            Chores chores,
            Claims claims,
            AdminLog log,
            SharedAnswers answers,
            Transactions transactions,
            CreationTime creationTime,
            Clock clock) {
        this.mapper = mapper;
        this.ids = ids;
        this.keys = keys;
        this.restrictions = restrictions;
        this.chores = chores;
        this.claims = claims;
        this.log = log;
        this.answers = answers;
        this.transactions = transactions;
        this.creationTime = creationTime;
        this.clock = clock;
    }

    Blog read(long id) {
        return mapper.one(id).orElseThrow(() -> Problem.unknownBlog(id));
    }

    /** A repeat under the same idempotency key gets the first answer, even if the blog has changed since. */
    Blog create(long authorId, Text text, @Nullable String key) {
        Created created = keys.once(authorId, key, List.of("blog", text), Created.class, () -> insert(authorId, text));
        answers.evictAll();
        return new Blog(
                created.id(),
                authorId,
                mapper.authorName(authorId).orElse(null),
                Objects.requireNonNull(text.title()),
                Objects.requireNonNull(text.content()),
                0,
                created.at(),
                FIRST_REVISION);
    }

    private Created insert(long authorId, Text text) {
        long id = ids.next();
        // Held, so that an erasure can't finish between this check and the commit.
        restrictions.hold(Set.of(authorId)).values().forEach(Restrictions::requireNone);
        // A site's own post may have taken any id.
        while (!mapper.lock(List.of(id)).isEmpty()) {
            id = ids.next();
        }
        Instant now = creationTime.now();
        mapper.create(List.of(BlogRow.of(id, authorId, text, now)));
        return new Created(id, now);
    }

    /** Without a revision, the edit replaces whichever version is there. */
    Blog edit(Caller caller, long id, Text text, @Nullable Long revision) {
        return write(() -> {
            long authorId = lockFor(caller, id).authorId();
            long present = read(id).revision();
            if (revision != null && revision != present) {
                throw new Problem(
                        409, "edit_conflict", "The blog is at revision " + present + ", not " + revision + ".");
            }
            mapper.revise(BlogRow.of(id, authorId, text, null));
            log.add(caller, AdminAction.Kind.EDIT_BLOG, id, "");
            return read(id);
        });
    }

    void delete(Caller caller, long id) {
        write(() -> {
            long authorId = lockFor(caller, id).authorId();
            deleteLocked(id);
            log.add(caller, AdminAction.Kind.DELETE_BLOG, id, "author " + authorId);
            return id;
        });
    }

    /** Deletes a batch of an author's blogs, and tells whether there may be more. */
    public boolean deleteSomeOf(long authorId) {
        List<Long> batch = mapper.liveIdsOf(authorId, DELETE_BATCH);
        return !batch.isEmpty()
                && write(() -> {
                    mapper.lock(batch).stream()
                            .filter(blog -> !blog.deleted() && blog.authorId() == authorId)
                            .forEach(blog -> deleteLocked(blog.blogId()));
                    return batch.size() == DELETE_BATCH;
                });
    }

    /** The count row stays, so the id is never used again. A chore publishes the deletion and removes the thumbs. */
    private void deleteLocked(long id) {
        mapper.markDeleted(id);
        mapper.deleteById(id);
        claims.withdrawDropsOf(id);
        chores.add(Chore.Kind.DELETE_BLOG, id, Instant.EPOCH, clock.instant());
    }

    private BlogMapper.Ownership lockFor(Caller caller, long id) {
        BlogMapper.Ownership blog = mapper.lock(List.of(id)).stream()
                .filter(found -> !found.deleted())
                .findAny()
                .orElseThrow(() -> Problem.unknownBlog(id));
        if (blog.authorId() != caller.userId() && !caller.admin()) {
            throw new Problem(403, "not_author", "Only its author or an admin may change a blog.");
        }
        return blog;
    }

    private <T> T write(Supplier<T> work) {
        T result = transactions.call(work);
        answers.evictAll();
        return result;
    }
}
