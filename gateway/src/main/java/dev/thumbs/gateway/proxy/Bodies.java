package dev.thumbs.gateway.proxy;

import dev.thumbs.common.model.Problem;
import dev.thumbs.gateway.auth.Identity;
import dev.thumbs.gateway.http.Problems;
import dev.thumbs.gateway.http.StreamingExchange;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Reads a whole body before a service hears of the request, so that a slow or oversized upload costs it nothing. */
@Component
public final class Bodies {

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ADMIN_BYTES = 8 << 20;
    private static final int MAX_BYTES_IN_ALL = 32 << 20;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final byte[] NONE = {};

    private static final Problem TOO_SLOW =
            new Problem(408, "request_timeout", "The body did not arrive within " + TIMEOUT.toSeconds() + " seconds.");

    private final Semaphore memory = new Semaphore(MAX_BYTES_IN_ALL);

    public Mono<Void> read(StreamingExchange exchange, Identity caller, Function<byte[], Mono<Void>> use) {
        String length = exchange.header(HttpHeaderNames.CONTENT_LENGTH);
        long declared = length == null ? 0 : Long.parseLong(length); // Netty has refused any other text.
        if (declared == 0 && exchange.header(HttpHeaderNames.TRANSFER_ENCODING) == null) {
            return use.apply(NONE);
        }
        int limit = caller.admin() ? MAX_ADMIN_BYTES : MAX_BYTES;
        if (declared > limit) {
            throw tooLarge(limit);
        }
        return Mono.using(
                () -> new Upload(limit),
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

        private final int limit;
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private boolean released;

        Upload(int limit) {
            this.limit = limit;
        }

        synchronized void add(ByteBuf part) {
            if (bytes.size() + part.readableBytes() > limit) {
                throw tooLarge(limit);
            }
            if (released || !memory.tryAcquire(part.readableBytes())) {
                throw Problems.OVERLOADED;
            }
            bytes.writeBytes(ByteBufUtil.getBytes(part));
        }

        byte[] bytes() {
            return bytes.toByteArray();
        }

        synchronized void release() {
            released = true;
            memory.release(bytes.size());
        }
    }
}
