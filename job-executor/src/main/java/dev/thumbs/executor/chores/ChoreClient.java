package dev.thumbs.executor.chores;

import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.ServiceClient;
import dev.thumbs.common.client.ServiceClients;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** blog-service's side of the chores. */
@Component
class ChoreClient {

    private final ServiceClient blogs;

    ChoreClient(ServiceClients clients) {
        this.blogs = clients.of(Internal.BLOG_SERVICE, Duration.ofSeconds(15));
    }

    List<Chore> after(long id) {
        return List.of(blogs.get(Chore.PATH + "?after=" + id, Chore[].class));
    }

    boolean sweep(Chore chore) {
        return blogs.post(path(chore, Chore.SWEEP), Map.of(), Boolean.class);
    }

    long[] thumbsBefore(Chore chore, long until, int limit) {
        return blogs.get(path(chore, Chore.THUMBS) + "?until=" + until + "&limit=" + limit, long[].class);
    }

    void end(Chore chore) {
        blogs.post(path(chore, Chore.DONE), Map.of());
    }

    boolean expireChanges() {
        return blogs.post(Chore.EXPIRE_CHANGES, Map.of(), Boolean.class);
    }

    private static String path(Chore chore, String step) {
        return Chore.PATH + "/" + chore.id() + step;
    }
}
