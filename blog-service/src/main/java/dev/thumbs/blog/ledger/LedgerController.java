package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.api.Applied;
import dev.thumbs.common.api.Chunk;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.model.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class LedgerController {

    private final Apply apply;
    private final Lookups lookups;
    private final Fences fences;
    private final Partitions partitions;
    private final Transactions transactions;

    LedgerController(Apply apply, Lookups lookups, Fences fences, Partitions partitions, Transactions transactions) {
        this.apply = apply;
        this.lookups = lookups;
        this.fences = fences;
        this.partitions = partitions;
        this.transactions = transactions;
    }

    @GetMapping(Internal.FENCES)
    List<Long> fences() {
        return fences.current();
    }

    @PostMapping(DropApi.FENCE)
    void fenceOff(@RequestBody long dropId) {
        transactions.run(() -> fences.advancePartitionOf(dropId));
    }

    @PostMapping(Internal.LOOKUPS)
    Lookup.Result lookUp(@RequestBody Lookup lookup) {
        require(lookup.userIds().length == lookup.blogIds().length, "userIds and blogIds differ in length.");
        require(lookup.loadLimit() >= 0, "loadLimit is negative.");
        return lookups.answer(lookup);
    }

    @PostMapping(Internal.CHUNKS)
    Applied apply(@RequestBody List<Chunk> chunks) {
        Set<Integer> seen = new HashSet<>();
        for (Chunk chunk : chunks) {
            int size = chunk.userIds().length;
            require(
                    chunk.partition() >= 0 && chunk.partition() < partitions.count() && seen.add(chunk.partition()),
                    "Each chunk must be of another of the " + partitions.count() + " partitions.");
            require(
                    chunk.blogIds().length == size && chunk.thumbed().length == size && chunk.times().length == size,
                    "A chunk's arrays differ in length.");
        }
        return apply.apply(chunks);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Problem.badRequest("invalid_request", otherwise);
        }
    }
}
