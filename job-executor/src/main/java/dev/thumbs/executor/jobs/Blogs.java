package dev.thumbs.executor.jobs;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Lookup;
import dev.thumbs.common.client.ServiceClient;
import dev.thumbs.common.client.ServiceClients;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** blog-service for jobs that no user waits for: one slow answer should not fail an hour's run. */
@Component
public class Blogs {

    private final ServiceClient client;

    Blogs(ServiceClients clients) {
        client = clients.of(Internal.BLOG_SERVICE, Duration.ofMinutes(1));
    }

    public ServiceClient client() {
        return client;
    }

    public Lookup.Result lookUp(Lookup lookup) {
        return client.post(Internal.LOOKUPS, lookup, Lookup.Result.class);
    }
}
