package dev.thumbs.blog.idempotency;

import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.model.Hashes;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.model.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import tools.jackson.databind.json.JsonMapper;

/**
 * Makes a POST safe to repeat. The caller's key is stored in the transaction that creates something, so both exist or
 * neither does, and a refused request doesn't use its key up.
 */
@Service
public final class IdempotencyKeys {

    public static final String HEADER = "Idempotency-Key";

    private static final Pattern KEY = Pattern.compile("[ -~]{1,255}");
    private static final Duration LIFE = Duration.ofHours(24);
    private static final int MOST_FOR_A_CALLER = 10_000;

    /** Each request removes more old keys than it adds, so no job has to. */
    private static final int REMOVED_AT_A_TIME = 10;

    private final IdempotencyMapper mapper;
    private final Transactions transactions;
    private final JsonMapper json;
    private final Clock clock;

    IdempotencyKeys(IdempotencyMapper mapper, Transactions transactions, JsonMapper json, Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.json = json;
        this.clock = new SteadyClock(clock);
    }

    /**
     * Runs {@code create} in a transaction, or answers what it gave the first time. Call it outside any transaction.
     *
     * @param callerId whose key it is; 0 for anonymous callers, who share one set of keys
     * @param key the header's value. Without one, {@code create} always runs
     * @param request the route's name and its input, which a repeat must match. A fast hash of its JSON is stored, so
     *     leave passwords out
     * @param type of the result, which is stored as JSON and outlives a deletion by a day. Keep secrets and users' text
     *     out of it: a repeat brings the text along
     */
    public <T> T once(long callerId, @Nullable String key, Object request, Class<T> type, Supplier<T> create) {
        if (key == null) {
            return transactions.call(create);
        }
        if (!KEY.matcher(key).matches()) {
            throw Problem.badRequest(
                    "invalid_idempotency_key", HEADER + " must be 1 to 255 printable ASCII characters.");
        }
        String fingerprint = HexFormat.of().formatHex(Hashes.sha256(json.writeValueAsBytes(request)));
        removeOldKeys(callerId);
        return transactions.call(() -> {
            // A repeat that arrives while the first request runs waits here, on the row's lock.
            if (mapper.insertIfAbsent(callerId, key, fingerprint, clock.instant())) {
                T result = create.get();
                mapper.setResult(callerId, key, json.writeValueAsString(result));
                return result;
            }
            IdempotencyMapper.Stored first = mapper.stored(callerId, key);
            if (!first.fingerprint().equals(fingerprint)) {
                throw new Problem(
                        422, "idempotency_key_reused", "This " + HEADER + " was already used for another request.");
            }
            return json.readValue(first.result(), type);
        });
    }

    private void removeOldKeys(long callerId) {
        mapper.olderThan(clock.instant().minus(LIFE), REMOVED_AT_A_TIME).forEach(mapper::delete);
        mapper.beyondNewest(callerId, MOST_FOR_A_CALLER, REMOVED_AT_A_TIME).forEach(mapper::delete);
    }
}
