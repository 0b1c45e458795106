package dev.thumbs.blog.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thumbs.common.model.Problem;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.util.DigestUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers that are the same for everyone, kept for a moment as the bytes to send. However many ask, each answer is made
 * about four times a second. A failure is shared too, so an outage holds up no queue of callers.
 */
@Component
public final class SharedAnswers {

    private static final Duration LIFE = Duration.ofMillis(250);
    private static final CacheControl REVALIDATE = CacheControl.noCache().cachePublic();

    private record Key(long generation, List<?> name) {}

    private record Rendered(byte[] body, String etag) {}

    private final Cache<Key, FutureTask<Rendered>> answers = Caffeine.newBuilder()
            .expireAfterWrite(LIFE)
            .maximumSize(2000)
            .executor(Runnable::run)
            .build();
    private final AtomicLong generation = new AtomicLong();
    private final JsonMapper json;

    SharedAnswers(JsonMapper json) {
        this.json = json;
    }

    /** Spring turns the answer into a 304 when its ETag matches. */
    public ResponseEntity<byte[]> get(Supplier<Object> maker, Object... name) {
        FutureTask<Rendered> task = answers.get(
                new Key(generation.get(), Arrays.asList(name)), key -> new FutureTask<>(() -> render(maker.get())));
        task.run(); // Only the first caller's run does anything.
        Rendered answer = await(task);
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(REVALIDATE)
                .eTag(answer.etag())
                .body(answer.body());
    }

    /** Call after a commit. It also retires answers that are still being made from older rows. */
    public void evictAll() {
        generation.incrementAndGet();
    }

    private Rendered render(Object value) {
        byte[] body = json.writeValueAsBytes(value);
        return new Rendered(body, '"' + DigestUtils.md5DigestAsHex(body) + '"');
    }

    private static Rendered await(FutureTask<Rendered> task) {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("service_unavailable", "The service is stopping.");
        }
    }
}
