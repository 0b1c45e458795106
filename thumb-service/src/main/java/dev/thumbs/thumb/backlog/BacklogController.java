package dev.thumbs.thumb.backlog;

import dev.thumbs.common.redis.Buckets;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BacklogController {

    private final Buckets buckets;

    BacklogController(Buckets buckets) {
        this.buckets = buckets;
    }

    @GetMapping("/api/admin/sync")
    Backlog backlog() {
        return Backlog.read(buckets);
    }
}
