package dev.thumbs.blog.drops;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.restrictions.Restrictions;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.drops.Claim;
import dev.thumbs.common.drops.Claim.Status;
import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.model.SteadyClock;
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
    private static final int DROPS_AT_ONCE = 20;

    private final DropMapper drops;
    private final TermsMapper terms;
    private final ClaimMapper claims;
    private final Restrictions restrictions;
    private final Transactions transactions;
    private final Clock clock;

    Claims(
            DropMapper drops,
            TermsMapper terms,
            ClaimMapper claims,
            Restrictions restrictions,
            Transactions transactions,
            Clock clock) {
        this.drops = drops;
        this.terms = terms;
        this.claims = claims;
        this.restrictions = restrictions;
        this.transactions = transactions;
        // An expiry is final, so a clock that jumps for some seconds must not cause one.
        this.clock = new SteadyClock(clock);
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
        terms.withdraw(blogId, clock.millis());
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
                Status status =
                        erased.contains(claim.userId()) ? Status.ERASED : firstStatus(drop, drop.remaining() - held);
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
            Drop drop = drops.locked(dropId);
            record(drop, List.of(wanted));
            Claim claim = claims.one(dropId, wanted.userId());
            long now = clock.millis();
            Status status = outcome(drop, claim, Objects.requireNonNull(wanted.status()), now);
            if (status != Status.HELD && claims.decide(dropId, claim.userId(), status, now) == 1) {
                int confirmed = status == Status.CONFIRMED ? 1 : 0;
                drops.add(dropId, -1, confirmed, 1 - confirmed);
                claim = claim.with(status);
            }
            return new DropApi.Decision(drops.locked(dropId), claim);
        });
    }

    /** Takes back units of some of the drops that have any due, each in a transaction of its own. */
    List<DropApi.Returned> takeBackDue() {
        return drops.due(clock.millis(), DROPS_AT_ONCE).stream()
                .map(dropId -> transactions.call(() -> takeBackWithin(dropId)))
                .toList();
    }

    /** Takes back the units of erased users, and a batch of those overdue or called off, in the caller's transaction. */
    DropApi.Returned takeBackWithin(long dropId) {
        Drop drop = drops.locked(dropId);
        long now = clock.millis();
        // Versions commit in order, and a claim that arrives later is checked as it is stored.
        long version = drops.restrictionsVersion();
        int erased = 0;
        for (long userId : claims.erasedSince(dropId, drops.restrictionsSeen(dropId))) {
            erased += claims.decide(dropId, userId, Status.ERASED, now);
        }
        drops.sawRestrictions(dropId, version);
        int ended = drop.calledOff()
                ? claims.endHeld(dropId, Status.CALLED_OFF, Long.MAX_VALUE, now, EXPIRY_BATCH)
                : claims.endHeld(dropId, Status.EXPIRED, now - drop.expiryOf(0), now, EXPIRY_BATCH);
        drops.add(dropId, -ended - erased, 0, ended + erased);
        return new DropApi.Returned(dropId, ended, erased);
    }

    /** Sets a drop's totals to its rows. */
    void repair(long dropId) {
        transactions.run(() -> {
            drops.locked(dropId);
            DropApi.Recount found = drops.recount(dropId);
            drops.add(
                    dropId,
                    found.heldRows() - found.held(),
                    found.confirmedRows() - found.confirmed(),
                    found.returnedRows() - found.returned());
        });
    }

    /** What a claim that is still held becomes. */
    private Status outcome(Drop drop, Claim claim, Status wanted, long now) {
        if (restrictions.of(claim.userId()) == Restriction.ERASED) {
            return Status.ERASED;
        }
        if (drop.calledOff()) {
            return Status.CALLED_OFF;
        }
        return now >= drop.expiryOf(claim.claimedAt()) ? Status.EXPIRED : wanted;
    }

    /** What a claim is stored as, if MySQL has so many units left for it. */
    private static Status firstStatus(Drop drop, long unitsLeft) {
        if (drop.calledOff()) {
            return Status.CALLED_OFF;
        }
        return unitsLeft > 0 ? Status.HELD : Status.REJECTED;
    }
}
