package dev.thumbs.executor.aside;

import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.client.Ledger;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.BucketEntry;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import dev.thumbs.executor.jobs.Jobs;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Spliterators;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.redisson.api.RedissonClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The entries that wait for an operator. Whatever leaves the list is logged, so nothing is lost without a trace. */
@Component
class SetAside {

    private static final Logger LOG = LoggerFactory.getLogger(SetAside.class);
    private static final int SCAN_STEP = 1000;

    private final RedissonClient redis;
    private final Scripts scripts;
    private final Keys keys;
    private final Ledger ledger;
    private final Script resolve;

    SetAside(RedissonClient redis, Scripts scripts, Keys keys, Ledger ledger) {
        this.ledger = ledger;
        this.redis = redis;
        this.scripts = scripts;
        this.keys = keys;
        this.resolve = scripts.loadDurable("resolve-aside");
    }

    /** The first entries after that id, by partition and id. Entries that go meanwhile shift no others. */
    List<AsideEntry> after(String id, int limit) {
        int first = id.isEmpty() ? 0 : partitionOf(id);
        if (first < 0) {
            throw Problem.badRequest("invalid_cursor", "The cursor is not one that this list gave out.");
        }
        List<AsideEntry> page = new ArrayList<>();
        for (int partition = first; partition < keys.partitions().count() && page.size() < limit; partition++) {
            String after = partition == first ? id : "";
            TreeMap<String, AsideEntry> lowest = new TreeMap<>();
            in(partition).filter(entry -> entry.id().compareTo(after) > 0).forEach(entry -> {
                lowest.put(entry.id(), entry);
                if (page.size() + lowest.size() > limit) {
                    lowest.pollLastEntry();
                }
            });
            page.addAll(lowest.values());
        }
        return page;
    }

    AsideEntry find(String id) {
        int partition = partitionOf(id);
        if (partition < 0) {
            throw notFound();
        }
        return in(partition).filter(entry -> entry.id().equals(id)).findFirst().orElseThrow(SetAside::notFound);
    }

    void discard(AsideEntry entry, long adminId) {
        ledger.audit(new AdminAction(adminId, AdminAction.Kind.DISCARD_SET_ASIDE, 0, entry.id()));
        resolve(entry, List.of(entry.member()));
        LOG.info("Admin {} discarded {}", adminId, Jobs.oneLine(entry.toString()));
    }

    /** Puts the state into the open bucket, from where it takes the road of any other thumb. */
    void replay(AsideEntry entry, BucketEntry state, long adminId) {
        if (keys.partitions().of(state.userId()) != entry.partition()) {
            throw Problem.badRequest(
                    "wrong_partition",
                    "User " + state.userId() + " is in another partition, so the entry isn't theirs.");
        }
        ledger.audit(new AdminAction(adminId, AdminAction.Kind.REPLAY_SET_ASIDE, state.userId(), entry.id()));
        String pair = state.userId() + ":" + state.blogId();
        resolve(entry, List.of(entry.member(), pair, state.thumbed() ? 1 : 0, state.at()));
        LOG.info("Admin {} replayed {} as {}", adminId, Jobs.oneLine(entry.toString()), state);
    }

    private void resolve(AsideEntry entry, List<Object> args) {
        int p = entry.partition();
        List<Object> names = List.of(keys.open(p), keys.sealed(p), keys.meta(p), keys.aside(p), keys.acted(p));
        switch ((String) Scripts.await(scripts.run(resolve, p, names, args)).get(0)) {
            case "done" -> {}
            case "newer" ->
                throw new Problem(409, "newer_action", "The user has acted on this blog since. Discard the entry.");
            case "unknowable" ->
                throw new Problem(
                        409,
                        "entry_too_old",
                        "Too much was synced since to rule out a newer action. Discard the entry.");
            default -> throw notFound();
        }
    }

    private Stream<AsideEntry> in(int partition) {
        Iterator<Map.Entry<String, String>> scan = redis.<String, String>getMap(keys.aside(partition))
                .entrySet(SCAN_STEP)
                .iterator();
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(scan, 0), false)
                .map(field -> AsideEntry.of(partition, field.getKey(), field.getValue()));
    }

    /** Negative if this is no entry's id. */
    private int partitionOf(String id) {
        int partition = id.matches("[0-9]{1,3}-[0-9a-f]{32}") ? Integer.parseInt(id, 0, id.indexOf('-'), 10) : -1;
        return partition < keys.partitions().count() ? partition : -1;
    }

    private static Problem notFound() {
        return new Problem(404, "entry_not_found", "No such entry is set aside.");
    }
}
