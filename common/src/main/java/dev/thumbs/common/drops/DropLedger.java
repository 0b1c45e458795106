package dev.thumbs.common.drops;

import dev.thumbs.common.client.ServiceClient;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** blog-service's drops and claims. Each call is safe to repeat, and throws a 503 problem while it is away. */
public final class DropLedger {

    private final ServiceClient blogs;

    public DropLedger(ServiceClient blogs) {
        this.blogs = blogs;
    }

    public List<Drop> drops(List<Long> dropIds) {
        return List.of(blogs.post(DropApi.LOOKUPS, dropIds, Drop[].class));
    }

    /** The drop, or a 404 if it is unknown or withdrawn. */
    public Drop drop(long dropId) {
        return drops(List.of(dropId)).stream()
                .filter(drop -> !drop.withdrawn())
                .findAny()
                .orElseThrow(() -> Drop.unknown(dropId));
    }

    public Map<Claim.Key, Claim> stored(List<Claim.Key> keys) {
        return Arrays.stream(blogs.post(DropApi.STORED, keys.stream().distinct().toList(), Claim[].class))
                .collect(Collectors.toMap(Claim::key, claim -> claim));
    }

    /** The next claims by user id. Fewer than {@link DropApi#PAGE} are the last. */
    public List<Claim> claimants(long dropId, long afterUserId) {
        return List.of(blogs.post(DropApi.CLAIMANTS, new Claim.Key(dropId, afterUserId), Claim[].class));
    }

    /** After this, no chunk that was read from the drop's partition before now can reach MySQL. */
    public void fenceOff(long dropId) {
        blogs.post(DropApi.FENCE, dropId);
    }

    /** Stores the claim if the sync has not yet, and gives it its status if it is still held. */
    public DropApi.Decision decide(Claim claim) {
        return blogs.post(DropApi.DECISIONS, claim, DropApi.Decision.class);
    }
}
