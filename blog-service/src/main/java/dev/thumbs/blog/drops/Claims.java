package dev.thumbs.blog.drops;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Claim.Status;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import java.time.Clock;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/**
 * The last word on claims. Each change takes the drop's row lock, moves a claim only out of HELD, and changes the
 * drop's totals by the rows that really moved. So a race has one winner, and a unit goes back once.
 */
@Service
public final class Claims {

    private static final Logger LOG = LoggerFactory.getLogger(Claims.class);
    private static final int EXPIRY_BATCH = 2000;

    private final DropMapper drops;
    private final ClaimMapper claims;
    private final Restrictions restrictions;
    private final Transactions transactions;
    private final Clock clock;

    Claims(DropMapper drops, ClaimMapper claims, Restrictions restrictions, Transactions transactions, Clock clock) {
        this.drops = drops;
        this.claims = claims;
        this.restrictions = restrictions;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Stores the claims that have no row yet, within the caller's transaction. No claim may occur twice. */
    public void record(List<Claim> arrivals) {
        arrivals.stream()
                .collect(Collectors.groupingBy(Claim::dropId, TreeMap::new, Collectors.toList()))
                .forEach((dropId, own) -> drops.lock(dropId)
                        .ifPresentOrElse(
                                drop -> record(drop, own),
                                () -> LOG.warn("Dropped {} claims on the unknown drop {}", own.size(), dropId)));
    }

    /** Ends the drops of a blog that the caller's transaction is deleting. Their held claims run out. */
    public void withdrawDropsOf(long blogId) {
        drops.withdraw(blogId);
    }

    private void record(Drop drop, List<Claim> arrivals) {
        JsonRows all = new JsonRows();
        arrivals.forEach(claim -> all.add(claim.userId(), claim.claimedAt()));
        Set<Long> stored = new HashSet<>();
        Set<Long> erased = new HashSet<>();
        claims.storedOrErased(drop.id(), all.json()).forEach(row -> (row[1] != 0 ? stored : erased).add(row[0]));

        Map<Status, JsonRows> rows = new EnumMap<>(Status.class);
        long held = 0;
        long returned = 0;
        for (Claim claim : arrivals) {
            if (!stored.contains(claim.userId())) {
                Status status = erased.contains(claim.userId())
                        ? Status.ERASED
                        : held < drop.remaining() ? Status.HELD : Status.REJECTED;
                rows.computeIfAbsent(status, first -> new JsonRows()).add(claim.userId(), claim.claimedAt());
                if (status == Status.HELD) {
                    held++;
                } else {
                    returned++;
                }
            }
        }
        rows.forEach((status, own) ->
                claims.insert(drop.id(), own.json(), status, status == Status.HELD ? null : clock.millis()));
        if (!rows.isEmpty()) {
            drops.add(drop.id(), held, 0, returned);
        }
        if (rows.containsKey(Status.REJECTED)) {
            LOG.warn("Rejected claims on drop {}: Redis granted more than MySQL has", drop.id());
        }
    }

    /** Gives a claim the status that it asks for, if it is held and in time. Asking for HELD only stores it. */
    DropApi.Decision decide(Claim wanted) {
        long dropId = wanted.dropId();
        return transactions.call(() -> {
            Drop drop = lock(dropId);
            record(drop, List.of(wanted));
            Claim claim = claims.one(dropId, wanted.userId());
            long now = clock.millis();
            Status status = restrictions.of(claim.userId()) == Restriction.ERASED
                    ? Status.ERASED
                    : now >= drop.expiryOf(claim.claimedAt())
                            ? Status.EXPIRED
                            : Objects.requireNonNull(wanted.status());
            if (status != Status.HELD && claims.decide(dropId, claim.userId(), status, now) == 1) {
                int confirmed = status == Status.CONFIRMED ? 1 : 0;
                drops.add(dropId, -1, confirmed, 1 - confirmed);
                claim = claim.with(status);
            }
            return new DropApi.Decision(lock(dropId), claim);
        });
    }

    /** Takes back the units of erased users, and a batch of those that are overdue. */
    DropApi.Returned takeBack(long dropId) {
        return transactions.call(() -> {
            Drop drop = lock(dropId);
            long now = clock.millis();
            // Versions commit in order, and a claim that arrives later is checked as it is stored.
            long version = drops.restrictionsVersion();
            int erased = 0;
            for (long userId : claims.erasedSince(dropId, drops.restrictionsSeen(dropId))) {
                erased += claims.decide(dropId, userId, Status.ERASED, now);
            }
            drops.sawRestrictions(dropId, version);
            int expired = claims.expire(dropId, now - drop.expiryOf(0), now, EXPIRY_BATCH);
            drops.add(dropId, -expired - erased, 0, expired + erased);
            return new DropApi.Returned(dropId, expired, erased);
        });
    }

    /** Sets a drop's totals to its rows. */
    void repair(long dropId) {
        transactions.run(() -> {
            lock(dropId);
            DropApi.Recount found = drops.recount(dropId);
            drops.add(
                    dropId,
                    found.heldRows() - found.held(),
                    found.confirmedRows() - found.confirmed(),
                    found.returnedRows() - found.returned());
        });
    }

    private Drop lock(long dropId) {
        return drops.lock(dropId).orElseThrow(() -> Drop.unknown(dropId));
    }
}
