package dev.thumbs.common.drops;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.CallPolicy;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** blog-service's drops and claims. Each call throws a 503 problem while it is away. */
@HttpExchange("http://" + Internal.BLOG_SERVICE)
@CallPolicy(timeoutMillis = 1500, repeatable = true)
public interface DropLedger {

    /** For the calls that only jobs make. */
    long JOB_TIMEOUT_MILLIS = 15_000;

    /** Those that exist. */
    @PostExchange(DropApi.LOOKUPS)
    List<Drop> drops(@RequestBody List<Long> dropIds);

    /** The drop, or a 404 if it is unknown or withdrawn. */
    default Drop drop(long dropId) {
        return drops(List.of(dropId)).stream()
                .filter(drop -> !drop.withdrawn())
                .findAny()
                .orElseThrow(() -> Drop.unknown(dropId));
    }

    @PostExchange(DropApi.STORED)
    List<Claim> claims(@RequestBody List<Claim.Key> distinctKeys);

    default Map<Claim.Key, Claim> stored(List<Claim.Key> keys) {
        return claims(keys.stream().distinct().toList()).stream().collect(Collectors.toMap(Claim::key, claim -> claim));
    }

    /** The drop's next claims by user id. Fewer than {@link DropApi#PAGE} are the last. */
    @PostExchange(DropApi.CLAIMANTS)
    List<Claim> claimants(@RequestBody Claim.Key after);

    default List<Claim> claimants(long dropId, long afterUserId) {
        return claimants(new Claim.Key(dropId, afterUserId));
    }

    /** After this, no chunk that was read from the drop's partition before now can reach MySQL. */
    @PostExchange(DropApi.FENCE)
    void fenceOff(@RequestBody long dropId);

    /** Stores the claim if the sync has not yet, and gives it its status if it is still held. */
    @PostExchange(DropApi.DECISIONS)
    DropApi.Decision decide(@RequestBody Claim claim);

    /** Not repeated, as a second step that had worked would be refused as outdated. */
    @PostExchange(DropApi.EDITS)
    @CallPolicy(timeoutMillis = 3000)
    DropEdit.Result edit(@RequestBody DropEdit edit);

    @PostExchange(DropApi.CALL_OFFS)
    @CallPolicy(timeoutMillis = 3000, repeatable = true)
    DropEdit.Result callOff(@RequestBody DropEdit.CallOff request);

    @PostExchange(DropApi.UNPUBLISHED)
    @CallPolicy(timeoutMillis = JOB_TIMEOUT_MILLIS, repeatable = true)
    List<Drop> unpublished(@RequestBody long afterDropId);

    @PostExchange(DropApi.PUBLISHED)
    @CallPolicy(timeoutMillis = JOB_TIMEOUT_MILLIS, repeatable = true)
    void markPublished(@RequestBody List<DropApi.Revision> revisions);

    @PostExchange(DropApi.EXPIRIES)
    @CallPolicy(timeoutMillis = JOB_TIMEOUT_MILLIS, repeatable = true)
    DropApi.Expiry expire(@RequestBody long afterDropId);

    @PostExchange(DropApi.PAGES)
    @CallPolicy(timeoutMillis = JOB_TIMEOUT_MILLIS, repeatable = true)
    List<Drop> page(@RequestBody long afterDropId);

    @PostExchange(DropApi.RECOUNTS)
    @CallPolicy(timeoutMillis = JOB_TIMEOUT_MILLIS, repeatable = true)
    DropApi.Recount recount(@RequestBody long dropId);

    @PostExchange(DropApi.REPAIRS)
    @CallPolicy(timeoutMillis = JOB_TIMEOUT_MILLIS, repeatable = true)
    void repair(@RequestBody long dropId);
}
