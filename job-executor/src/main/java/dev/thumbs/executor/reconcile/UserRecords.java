package dev.thumbs.executor.reconcile;

import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Numbers;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * A user record agrees with the user's rows on every live blog that is in no bucket. A cheap comparison in bulk finds
 * doubts, most of which are just traffic. A doubt becomes drift only if the pair's live state, stamp included, is the
 * same before and after its row is read: the sync can't change a row without leaving the pair in a bucket or stamping
 * it anew.
 */
@Component
@Order(3)
class UserRecords implements Check {

    private static final int BATCH = 256;
    private static final int RECORDS_A_CALL = 32;
    /** More than a record holds, so a record that should have more rows than were read is caught too. */
    private static final int ROWS = 512;

    private final CachedKeys cachedKeys;
    private final Scripts scripts;
    private final Keys keys;
    private final Ledger ledger;
    private final Script readRecords;
    private final Script readLive;

    UserRecords(CachedKeys cachedKeys, Scripts scripts, Keys keys, Ledger ledger) {
        this.cachedKeys = cachedKeys;
        this.scripts = scripts;
        this.keys = keys;
        this.ledger = ledger;
        this.readRecords = scripts.load("read-records");
        this.readLive = scripts.load("read-live");
    }

    @Override
    public String kind() {
        return "user records";
    }

    @Override
    public void run(Inspection inspection) throws InterruptedException {
        cachedKeys.walk(keys.everyRecord(), BATCH, inspection, userIds -> compare(userIds, inspection));
    }

    /** Even a record with the right thumbs may have stamps that no count will reach for a long time. */
    @Override
    public void recoverFromRewind(Inspection inspection) {
        cachedKeys.evictAll(keys.everyRecord());
    }

    private void compare(List<Long> batch, Inspection inspection) {
        List<Long> userIds = new ArrayList<>();
        List<Object> hashes = new ArrayList<>();
        for (List<Long> call :
                scripts.split(batch, keys.partitions()::of, user -> Scripts.MAX_WEIGHT / RECORDS_A_CALL)) {
            List<Object> names = call.stream().<Object>map(keys::record).toList();
            hashes.addAll(
                    Scripts.await(scripts.run(readRecords, keys.partitions().of(call.get(0)), names, List.of())));
            userIds.addAll(call);
        }
        long[] ids = userIds.stream().mapToLong(Long::longValue).toArray();
        List<long[]> loads = ledger.lookUpForJob(new Lookup(new long[0], new long[0], ids, ROWS))
                .loads();
        for (int i = 0; i < ids.length; i++) {
            long userId = ids[i];
            long[] rows = loads.get(i);
            Optional<UserRecord> record = UserRecord.parse((List<?>) hashes.get(i));
            Optional<String> fault = record.isEmpty()
                    ? Optional.of("could not be read")
                    : confirm(userId, record.get().doubts(rows, rows.length < ROWS));
            fault.ifPresent(what -> inspection.drift(
                    "the record of user " + userId + " " + what, () -> cachedKeys.evict(keys.record(userId))));
        }
    }

    private Optional<String> confirm(long userId, long[] blogIds) {
        if (blogIds.length == 0) {
            return Optional.empty();
        }
        long[] user = new long[blogIds.length];
        Arrays.fill(user, userId);
        long[] before = liveStates(userId, blogIds);
        Lookup.Result stored = ledger.lookUpForJob(new Lookup(user, blogIds, new long[0], 0));
        long[] after = liveStates(userId, blogIds);
        Set<Long> gone = stored.gone();
        for (int i = 0; i < blogIds.length; i++) {
            boolean thumbed = before[i] % 2 == 1;
            if (before[i] >= 0 && before[i] == after[i] && thumbed != stored.rows()[i] && !gone.contains(blogIds[i])) {
                return Optional.of(
                        thumbed
                                ? "had a thumb on blog " + blogIds[i] + ", which has no row"
                                : "lacked the thumb on blog " + blogIds[i]);
            }
        }
        return Optional.empty();
    }

    /** For each blog, the record's value; negative if the record has no say. */
    private long[] liveStates(long userId, long[] blogIds) {
        int partition = keys.partitions().of(userId);
        List<Object> names = List.of(keys.open(partition), keys.sealed(partition), keys.record(userId));
        List<Object> args = new ArrayList<>(List.of(userId));
        Arrays.stream(blogIds).forEach(args::add);
        Numbers states = new Numbers(Scripts.await(scripts.run(readLive, partition, names, args)));
        return LongStream.generate(states::next).limit(blogIds.length).toArray();
    }
}
