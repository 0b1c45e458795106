package dev.thumbs.common.client;

import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.api.Applied;
import dev.thumbs.common.api.Chunk;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Lookup;
import java.time.Duration;
import java.util.List;

/** blog-service's thumb rows, counts, fences and audit record. Each call throws a 503 problem while it is away. */
public final class Ledger {

    private final ServiceClient quick;
    private final ServiceClient patient;

    public Ledger(ServiceClients clients) {
        // A lookup must leave a write time to meet its deadline.
        this.quick = clients.of(Internal.BLOG_SERVICE, Duration.ofMillis(1200));
        this.patient = clients.of(Internal.BLOG_SERVICE, Duration.ofSeconds(15));
    }

    public Lookup.Result lookUp(Lookup lookup) {
        return quick.post(Internal.LOOKUPS, lookup, Lookup.Result.class);
    }

    public long[] fences() {
        return quick.get(Internal.FENCES, long[].class);
    }

    /** Call it before the action, so that none goes unrecorded. */
    public void audit(AdminAction action) {
        patient.post(AdminAction.PATH, action);
    }

    public Applied apply(List<Chunk> chunks) {
        return patient.post(Internal.CHUNKS, chunks, Applied.class);
    }
}
