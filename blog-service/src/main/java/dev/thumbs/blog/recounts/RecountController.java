package dev.thumbs.blog.recounts;

import dev.thumbs.common.api.BlogCount;
import dev.thumbs.common.api.Recount;
import dev.thumbs.common.model.Partitions;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Lets the reconcile job page through the blogs, and repair them. */
@RestController
class RecountController {

    private static final int MOST_BLOGS = 500;
    /** A page ends early once its blogs claim this many rows, so that no statement runs for long. */
    private static final long MOST_ROWS = 100_000;

    private final RecountMapper counts;
    private final Partitions partitions;
    private final Recounts recounts;

    RecountController(RecountMapper counts, Partitions partitions, Recounts recounts) {
        this.counts = counts;
        this.partitions = partitions;
        this.recounts = recounts;
    }

    @PostMapping(Recount.PAGES)
    Recount.Page page(@RequestBody Recount request) {
        List<Long> blogIds = new ArrayList<>();
        long last = 0;
        long rows = 0;
        for (BlogCount blog : counts.liveAfter(request.after(), MOST_BLOGS)) {
            last = blog.blogId();
            if (partitions.of(last) % request.shardTotal() == request.shardIndex()) {
                blogIds.add(last);
                rows += blog.count();
                if (rows >= MOST_ROWS) {
                    break;
                }
            }
        }
        return new Recount.Page(last, blogIds.size(), recounts.drifts(blogIds));
    }

    @PostMapping(Recount.REPAIRS)
    BlogCount repair(@RequestBody long blogId) {
        return recounts.repair(blogId);
    }
}
