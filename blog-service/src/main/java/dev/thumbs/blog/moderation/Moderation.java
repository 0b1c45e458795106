package dev.thumbs.blog.moderation;

import dev.thumbs.blog.accounts.Accounts;
import dev.thumbs.blog.adminlog.AdminLog;
import dev.thumbs.blog.chores.Chores;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.ledger.Fences;
import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Caller;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Blocks, purges and erasures. Each is one short transaction that leaves the long work to a chore. */
@Service
final class Moderation {

    private final Restrictions restrictions;
    private final Accounts accounts;
    private final Fences fences;
    private final Chores chores;
    private final AdminLog log;
    private final SharedAnswers answers;
    private final Transactions transactions;
    private final Clock clock;

    Moderation(
            Restrictions restrictions,
            Accounts accounts,
            Fences fences,
            Chores chores,
            AdminLog log,
            SharedAnswers answers,
            Transactions transactions,
            Clock clock) {
        this.restrictions = restrictions;
        this.accounts = accounts;
        this.fences = fences;
        this.chores = chores;
        this.log = log;
        this.answers = answers;
        this.transactions = transactions;
        this.clock = clock;
    }

    void setBlocked(Caller admin, long userId, boolean blocked) {
        transactions.run(() -> {
            restrictions.set(userId, blocked ? Restriction.BLOCKED : Restriction.NONE);
            log.add(admin, blocked ? AdminAction.Kind.BLOCK_USER : AdminAction.Kind.UNBLOCK_USER, userId, "");
        });
    }

    void purge(Chore.Purge purge) {
        transactions.run(() -> {
            chores.addPurge(purge);
            log.add(
                    new Caller(purge.adminId(), true),
                    AdminAction.Kind.PURGE_THUMBS,
                    purge.userId(),
                    "since " + purge.since());
        });
    }

    Map<Long, Restriction> restrictionsOf(Set<Long> userIds) {
        return transactions.call(() -> restrictions.hold(userIds));
    }

    void erase(Caller caller, long userId) {
        transactions.run(() -> {
            restrictions.set(userId, Restriction.ERASED);
            // Every apply that commits after this transaction has then seen the tombstone.
            fences.lockPartitionOf(userId);
            accounts.erase(userId);
            chores.add(Chore.Kind.ERASE_USER, userId, Instant.EPOCH, clock.instant());
            log.add(caller, AdminAction.Kind.ERASE_USER, userId, "");
        });
        answers.evictAll();
    }
}
