package dev.thumbs.gateway.bodies;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.http.StreamingExchange;
import dev.thumbs.gateway.limits.ClientAddresses;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.time.Duration;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Reads a whole body before a service hears of the request, so that a slow or oversized upload costs it nothing. */
@Component
public final class Bodies {

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ADMIN_BYTES = 8 << 20;

    /** How many bodies of the largest size one sender may have under way. */
    private static final int BODIES_A_SENDER = 4;

    /** So much of each body is not counted. It is less than a connection's buffers, and holds a sign-in or a claim. */
    private static final int FREE_BYTES = 4096;

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final byte[] NONE = {};

    private static final Problem TOO_SLOW =
            new Problem(408, "request_timeout", "The body did not arrive within " + TIMEOUT.toSeconds() + " seconds.");

    private final BodyMemory memory = new BodyMemory();

    public Mono<Void> read(
            StreamingExchange exchange, Caller caller, InetAddress client, Function<byte[], Mono<Void>> use) {
        String length = exchange.header(HttpHeaderNames.CONTENT_LENGTH);
        long declared = length == null ? 0 : Long.parseLong(length); // Netty has refused any other text.
        if (declared == 0 && exchange.header(HttpHeaderNames.TRANSFER_ENCODING) == null) {
            return use.apply(NONE);
        }
        int limit = caller.admin() ? MAX_ADMIN_BYTES : MAX_BYTES;
        if (declared > limit) {
            throw tooLarge(limit);
        }
        // Anyone can sign up for more tokens, so only an admin is known by theirs.
        Object sender = caller.admin() ? caller : ClientAddresses.subscriber(client);
        return Mono.using(
                () -> new Upload(sender, limit),
                upload -> exchange.request()
                        .receive()
                        .doOnNext(upload::add)
                        .then(Mono.fromSupplier(upload::bytes))
                        .timeout(TIMEOUT, Mono.defer(() -> giveUp(exchange)))
                        .flatMap(use),
                Upload::release);
    }

    private static Mono<byte[]> giveUp(StreamingExchange exchange) {
        exchange.response().keepAlive(false);
        return Mono.error(TOO_SLOW);
    }

    private static Problem tooLarge(int limit) {
        return new Problem(413, "body_too_large", "A request body takes at most " + limit + " bytes.");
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

        synchronized void add(ByteBuf part) {
            if (bytes.size() + part.readableBytes() > limit) {
                throw tooLarge(limit);
            }
            if (released) {
                throw Problems.OVERLOADED;
            }
            int more = bytes.size() + part.readableBytes() - FREE_BYTES - counted;
            if (more > 0) {
                memory.take(sender, BODIES_A_SENDER * limit, more);
                counted += more;
            }
            bytes.writeBytes(ByteBufUtil.getBytes(part));
        }

        byte[] bytes() {
            return bytes.toByteArray();
        }

        synchronized void release() {
            released = true;
            if (counted > 0) {
                memory.giveBack(sender, counted);
            }
        }
    }
}
