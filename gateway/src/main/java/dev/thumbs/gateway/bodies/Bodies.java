package dev.thumbs.gateway.bodies;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Exchanges;
import dev.thumbs.gateway.limits.ClientAddresses;
import dev.thumbs.gateway.limits.Shares;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.function.Function;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Reads a whole body before a service hears of the request, so that a slow or oversized upload costs it nothing. */
@Component
public final class Bodies {

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ADMIN_BYTES = 8 << 20;
    private static final int MAX_BYTES_IN_ALL = 32 << 20;

    /** How many bodies of the largest size one sender may have under way. */
    private static final int BODIES_A_SENDER = 4;

    /** So much of each body is not counted. It is less than a connection's buffers, and holds a sign-in or a claim. */
    private static final int FREE_BYTES = 4096;

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final byte[] NONE = {};
    private static final Problem TOO_SLOW = new Problem(
                    408, "request_timeout", "The body did not arrive within " + TIMEOUT.toSeconds() + " seconds.")
            .withHeader(HttpHeaders.CONNECTION, "close");

    private final Shares memory = new Shares(
            new Problem(429, "rate_limited", "Too many of your uploads are unfinished. Wait for them to end."));

    public Mono<Void> read(ServerWebExchange exchange, Function<byte[], Mono<Void>> use) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        long declared = headers.getContentLength();
        if (declared <= 0 && !headers.containsHeader(HttpHeaders.TRANSFER_ENCODING)) {
            return use.apply(NONE);
        }
        Caller caller = Exchanges.caller(exchange);
        int limit = caller.admin() ? MAX_ADMIN_BYTES : MAX_BYTES;
        checkSize(declared, limit);
        // Anyone can sign up for more tokens, so only an admin is known by theirs.
        Object sender = caller.admin() ? caller : ClientAddresses.subscriber(Exchanges.client(exchange));
        return Mono.using(
                () -> new Upload(sender, limit),
                upload -> exchange.getRequest()
                        .getBody()
                        .doOnNext(upload::add)
                        .then(Mono.fromSupplier(upload.bytes::toByteArray))
                        .timeout(TIMEOUT, Mono.error(TOO_SLOW))
                        .flatMap(use),
                Upload::release);
    }

    private static void checkSize(long size, int limit) {
        if (size > limit) {
            throw new Problem(413, "body_too_large", "A request body takes at most " + limit + " bytes.");
        }
    }

    /** One body so far, and the share of the memory that it holds. */
    private final class Upload {

        private final Object sender;
        private final int limit;
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private int counted;
        private boolean released;

        Upload(Object sender, int limit) {
            this.sender = sender;
            this.limit = limit;
        }

        synchronized void add(DataBuffer buffer) {
            byte[] part = new byte[buffer.readableByteCount()];
            DataBufferUtils.release(buffer.read(part));
            checkSize((long) bytes.size() + part.length, limit);
            int more = bytes.size() + part.length - FREE_BYTES - counted;
            if (more > 0 && !released) {
                memory.take(sender, more, (long) BODIES_A_SENDER * limit, MAX_BYTES_IN_ALL);
                counted += more;
            }
            bytes.writeBytes(part);
        }

        synchronized void release() {
            released = true;
            memory.giveBack(sender, counted);
        }
    }
}
