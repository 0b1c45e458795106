package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.JsonRows;
import dev.thumbs.blog.db.PacedClock;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.blog.drops.Claims;
import dev.thumbs.common.api.Applied;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Chunk;
import dev.thumbs.common.api.Fence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/**
 * The sync's transaction: advances the fences, makes the rows match the chunks' states, and changes counts by the rows
 * that really changed. It takes the same few statements, each in key order, whatever the chunks hold.
 */
@Service
final class Apply {

    private final LedgerMapper mapper;
    private final Fences fences;
    private final Claims claims;
    private final Transactions transactions;
    private final PacedClock clock;

    Apply(LedgerMapper mapper, Fences fences, Claims claims, Transactions transactions, PacedClock clock) {
        this.mapper = mapper;
        this.fences = fences;
        this.claims = claims;
        this.transactions = transactions;
        this.clock = clock;
    }

    Applied apply(List<Chunk> chunks) {
        return chunks.isEmpty() ? new Applied(List.of(), List.of()) : transactions.call(() -> attempt(chunks));
    }

    private Applied attempt(List<Chunk> chunks) {
        Map<Integer, Fences.Held> partitions =
                fences.lock(chunks.stream().map(Chunk::partition).toList());
        Map<Integer, List<Entry>> accepted = new HashMap<>();
        for (Chunk chunk : chunks) {
            Fences.Held held = Objects.requireNonNull(partitions.get(chunk.partition()));
            if (held.fence == chunk.fence()) {
                held.fence = Fence.afterChunk(held.fence);
                accepted.put(chunk.partition(), entriesOf(chunk));
            }
        }
        List<Entry> byKey =
                accepted.values().stream().flatMap(List::stream).sorted().toList();
        // The fences guard the rows, so these are read before the count rows, which other executors may be waiting for.
        readPriorStates(byKey);
        long[] blogIds = distinctBlogIds(byKey);
        Map<Long, Tally> tallies = lockCounts(blogIds);

        List<Applied.Result> results = new ArrayList<>();
        for (Chunk chunk : chunks) {
            Fences.Held held = Objects.requireNonNull(partitions.get(chunk.partition()));
            List<Entry> entries = accepted.get(chunk.partition());
            results.add(
                    entries == null
                            ? new Applied.Result(false, held.fence, 0, new int[0])
                            : decide(entries, tallies, held));
        }
        writeRows(byKey);
        List<BlogCount> counts = writeCounts(blogIds, tallies);
        claims.record(chunks.stream()
                .filter(chunk -> accepted.containsKey(chunk.partition()))
                .flatMap(chunk -> chunk.claims().stream())
                .toList());
        fences.store(partitions.values());
        return new Applied(results, counts);
    }

    private List<Entry> entriesOf(Chunk chunk) {
        // A time in the future would outweigh all others in trending and escape a purge.
        long latest = clock.latest() + AskBatch.SKEW_MILLIS;
        List<Entry> entries = new ArrayList<>(chunk.userIds().length);
        for (int i = 0; i < chunk.userIds().length; i++) {
            long at = Math.max(0, Math.min(chunk.times()[i], latest));
            entries.add(new Entry(chunk.userIds()[i], chunk.blogIds()[i], chunk.thumbed()[i], at));
        }
        for (int position : chunk.renewed()) {
            entries.get(position).renewed = true;
        }
        return entries;
    }

    private void readPriorStates(List<Entry> entries) {
        JsonRows pairs = new JsonRows();
        entries.forEach(entry -> pairs.add(entry.userId, entry.blogId));
        for (long[] row : mapper.priorStates(pairs.json())) {
            Entry entry = entries.get((int) row[0]);
            entry.rowTime = row[1];
            entry.userErased = row[2] != 0;
        }
    }

    private static long[] distinctBlogIds(List<Entry> entries) {
        return entries.stream()
                .mapToLong(entry -> entry.blogId)
                .sorted()
                .distinct()
                .toArray();
    }

    private Map<Long, Tally> lockCounts(long[] blogIds) {
        Map<Long, Tally> tallies = new HashMap<>(2 * blogIds.length);
        mapper.lockCounts(JsonRows.of(blogIds)).forEach(row -> tallies.put(row[0], new Tally(row)));
        return tallies;
    }

    /** Goes through a chunk in its own order, which is the order that the change feed promises. */
    private static Applied.Result decide(List<Entry> entries, Map<Long, Tally> tallies, Fences.Held partition) {
        IntStream.Builder dropped = IntStream.builder();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            Tally tally = tallies.get(entry.blogId);
            if (tally == null || tally.deleted() || (entry.thumbed && entry.userErased)) {
                dropped.add(i);
            } else if (entry.renewsRow()) {
                // The bucket kept only the last of two changes. The result is the same as if each had been synced.
                removeRow(entry, tally, partition);
                addRow(entry, tally, partition);
            } else if (entry.thumbed == (entry.rowTime == Entry.NO_ROW)) {
                if (entry.thumbed) {
                    addRow(entry, tally, partition);
                } else {
                    removeRow(entry, tally, partition);
                }
            }
        }
        return new Applied.Result(
                true, partition.fence, partition.changes.size(), dropped.build().toArray());
    }

    private static void addRow(Entry entry, Tally tally, Fences.Held partition) {
        entry.insertsRow = true;
        tally.add(entry.at);
        partition.changes.add(entry.userId, entry.blogId, tally.authorId(), true, entry.at);
    }

    private static void removeRow(Entry entry, Tally tally, Fences.Held partition) {
        entry.deletesRow = true;
        tally.remove(entry.rowTime);
        partition.changes.add(entry.userId, entry.blogId, tally.authorId(), false, entry.at);
    }

    private void writeRows(List<Entry> entries) {
        JsonRows inserts = new JsonRows();
        JsonRows deletes = new JsonRows();
        for (Entry entry : entries) {
            if (entry.deletesRow) {
                deletes.add(entry.userId, entry.blogId);
            }
            if (entry.insertsRow) {
                inserts.add(entry.userId, entry.blogId, entry.at);
            }
        }
        deletes.ifAny(mapper::deleteThumbs);
        inserts.ifAny(mapper::insertThumbs);
    }

    private List<BlogCount> writeCounts(long[] blogIds, Map<Long, Tally> tallies) {
        JsonRows updates = new JsonRows();
        List<BlogCount> counts = new ArrayList<>(blogIds.length);
        for (long blogId : blogIds) {
            Tally tally = tallies.get(blogId);
            if (tally == null) {
                counts.add(BlogCount.absent(blogId));
            } else {
                tally.writeIfChanged(updates);
                counts.add(tally.count());
            }
        }
        updates.ifAny(mapper::updateCounts);
        return counts;
    }
}
