package dev.thumbs.blog.drops;

import dev.thumbs.blog.adminlog.AdminLog;
import dev.thumbs.blog.db.NewIds;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.idempotency.IdempotencyKeys;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropEdit;
import dev.thumbs.common.drops.DropRequest;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Creates drops, changes their terms and calls them off. */
@Service
final class Drops {

    /** An author's share of Redis: this many drops can have a stock there. */
    private static final int MAX_AT_ONCE = 100;

    /** Longer than the gateway waits for an edit. */
    private static final Duration PENDING_AT_MOST = Duration.ofSeconds(6);

    private static final Problem TOO_MANY = new Problem(
            409,
            "too_many_drops",
            "An author may have " + MAX_AT_ONCE + " drops that are to come, open or closed within the hour.");
    private static final Problem OVERTAKEN =
            new Problem(409, "edit_conflict", "The drop was changed meanwhile. This change was not made.");

    private record Created(long id, long at) {}

    private final DropMapper drops;
    private final TermsMapper terms;
    private final Claims claims;
    private final NewIds ids;
    private final IdempotencyKeys keys;
    private final AdminLog log;
    private final Transactions transactions;
    private final Clock clock;

    Drops(
            DropMapper drops,
            TermsMapper terms,
            Claims claims,
            NewIds ids,
            IdempotencyKeys keys,
            AdminLog log,
            Transactions transactions,
            Clock clock) {
        this.drops = drops;
        this.terms = terms;
        this.claims = claims;
        this.ids = ids;
        this.keys = keys;
        this.log = log;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** A repeat under the same idempotency key gets the first answer, even if the drop has changed since. */
    Drop.View create(Caller caller, long blogId, DropRequest request, @Nullable String key) {
        Created created = keys.once(
                caller.userId(),
                key,
                List.of("drop", blogId, request),
                Created.class,
                () -> insert(caller, blogId, request));
        return Terms.ofNewDrop(request, created.at()).firstView(created.id(), blogId, created.at());
    }

    private Created insert(Caller caller, long blogId, DropRequest request) {
        long now = clock.millis();
        Terms offer = Terms.ofNewDrop(request, now);
        // The id counter's lock also makes creations take turns at the share.
        long id = ids.next();
        requireAuthor(caller, drops.holdAuthorOf(blogId).orElseThrow(() -> Problem.unknownBlog(blogId)));
        requireRoom(caller, id);
        terms.create(id, blogId, offer, drops.restrictionsVersion());
        log.add(caller, AdminAction.Kind.CREATE_DROP, blogId, "drop " + id);
        return new Created(id, now);
    }

    /** {@link DropEdit} explains the two steps of lowering the stock. */
    DropEdit.Result edit(DropEdit edit) {
        return transactions.call(() -> {
            Drop drop = lockFor(edit.editor(), edit.dropId());
            if (drop.calledOff()) {
                throw Drop.unknown(drop.id());
            }
            long now = clock.millis();
            Terms wanted = Terms.ofChanged(drop, edit.changes(), now);
            if (drop.closesAt() <= now && wanted.closesAt() > now) {
                requireRoom(edit.editor(), drop.id());
            }
            long taken = taken(drop, edit);
            if (wanted.stock() < taken) {
                terms.clearPendingStock(drop.id(), now);
                Problem tooLow = new Problem(
                        409, "stock_too_low", "stock can't go below the " + taken + " that are held or confirmed.");
                return DropEdit.Result.refused(drops.locked(drop.id()), tooLow);
            }
            if (wanted.stock() < drop.stock() && edit.count() == null) {
                terms.setPendingStock(drop.id(), wanted.stock(), now);
            } else {
                terms.change(drop.id(), wanted, now);
                log.add(edit.editor(), AdminAction.Kind.EDIT_DROP, drop.blogId(), "drop " + drop.id());
            }
            return DropEdit.Result.done(drops.locked(drop.id()));
        });
    }

    Drop callOff(Caller caller, long dropId) {
        return transactions.call(() -> {
            Drop drop = lockFor(caller, dropId);
            if (!drop.calledOff()) {
                terms.callOff(dropId, clock.millis());
                claims.takeBackWithin(dropId);
                log.add(caller, AdminAction.Kind.CALL_OFF_DROP, drop.blogId(), "drop " + dropId);
            }
            return drops.locked(dropId);
        });
    }

    /** Puts the old stock on offer again where an edit died between its two steps. */
    void abandonUnfinishedEdits() {
        long now = clock.millis();
        terms.pendingLongerThan(PENDING_AT_MOST.toMillis(), now).forEach(id -> terms.clearPendingStock(id, now));
    }

    static void requireAuthor(Caller caller, long authorId) {
        if (!isAuthor(caller, authorId)) {
            throw new Problem(403, "not_author", "Only the blog's author or an admin may do this.");
        }
    }

    /** An admin counts as every blog's author. */
    static boolean isAuthor(Caller caller, long authorId) {
        return caller.admin() || (!caller.isAnonymous() && caller.userId() == authorId);
    }

    private static long taken(Drop drop, DropEdit edit) {
        long stored = drop.held() + drop.confirmed();
        DropEdit.Count count = edit.count();
        if (count == null) {
            return stored;
        }
        // Redis may have handed out more since it took later terms.
        if (count.revision() != drop.revision()) {
            throw OVERTAKEN;
        }
        return Math.max(stored, count.claimants() - drop.returned());
    }

    private Drop lockFor(Caller caller, long dropId) {
        Drop drop = drops.locked(dropId);
        if (drop.withdrawn()) {
            throw Drop.unknown(dropId);
        }
        requireAuthor(caller, drop.authorId());
        return drop;
    }

    private void requireRoom(Caller caller, long dropId) {
        long closedAfter = clock.millis() - Stocks.LIFE.toMillis();
        if (!caller.admin() && drops.countOthers(caller.userId(), dropId, closedAfter) >= MAX_AT_ONCE) {
            throw TOO_MANY;
        }
    }
}
