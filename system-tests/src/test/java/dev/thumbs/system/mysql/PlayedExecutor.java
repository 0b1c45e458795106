package dev.thumbs.system.mysql;

import dev.thumbs.common.api.Chunk;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.model.Partitions;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.time.Instant;
import java.util.List;

/** Sends blog-service what an executor would, with any fence and any time. */
record PlayedExecutor(Site site) {
    static final Partitions PARTITIONS = new Partitions(16);

    long fence(int partition) {
        return blogService()
                .get(Internal.FENCES)
                .expect(200)
                .json()
                .get(partition)
                .longValue();
    }

    /** Tells whether the chunk was accepted. */
    boolean sendThumb(long fence, long user, long blog, Instant at) {
        Chunk chunk = new Chunk(
                PARTITIONS.of(user),
                fence,
                new long[] {user},
                new long[] {blog},
                new boolean[] {true},
                new long[] {at.toEpochMilli()},
                new int[0],
                List.of());
        return blogService()
                .post(Internal.CHUNKS, List.of(chunk))
                .expect(200)
                .json()
                .requiredAt("/chunks/0/accepted")
                .booleanValue();
    }

    Client blogService() {
        return site.internal(site.platform().member("blog-service"));
    }
}
