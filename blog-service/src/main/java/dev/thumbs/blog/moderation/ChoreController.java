package dev.thumbs.blog.moderation;

import dev.thumbs.blog.blogs.Blogs;
import dev.thumbs.blog.chores.Chores;
import dev.thumbs.blog.ledger.DeadThumbs;
import dev.thumbs.blog.lists.ThumbLists;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.api.Chore;
import dev.thumbs.common.web.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The steps that job-executor takes on a chore. Each is short, safe to repeat, and does nothing once it has ended. */
@RestController
final class ChoreController {

    private static final Cursors CURSORS = new Cursors("chores");
    private static final String ONE = Chore.PATH + "/{id}";

    private final Chores chores;
    private final Blogs blogs;
    private final DeadThumbs deadThumbs;
    private final ThumbLists thumbs;

    ChoreController(Chores chores, Blogs blogs, DeadThumbs deadThumbs, ThumbLists thumbs) {
        this.chores = chores;
        this.blogs = blogs;
        this.deadThumbs = deadThumbs;
        this.thumbs = thumbs;
    }

    @GetMapping("/api/admin/chores")
    Page<Chores.Row> unfinished(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, Page.MAX_LIMIT);
        return Page.of(chores.after(CURSORS.read(cursor, 0)[0], size + 1), size, row -> CURSORS.write(row.id()));
    }

    @GetMapping(Chore.PATH)
    List<Chore> after(@RequestParam long after) {
        return chores.after(after, Chore.PAGE).stream()
                .map(row -> new Chore(
                        row.id(), row.kind(), row.subjectId(), row.requestedAt().toEpochMilli(), row.mark()))
                .toList();
    }

    @PostMapping(ONE + Chore.SWEEP)
    boolean sweep(@PathVariable long id) {
        return chores.find(id)
                .map(chore -> switch (chore.kind()) {
                    case DELETE_BLOG -> deadThumbs.removeSome(chore.subjectId());
                    case ERASE_USER -> blogs.deleteSomeOf(chore.subjectId());
                    case PURGE_THUMBS -> false;
                })
                .orElse(false);
    }

    @GetMapping(ONE + Chore.THUMBS)
    List<Chore.Thumb> thumbs(
            @PathVariable long id, @RequestParam long at, @RequestParam long blogId, @RequestParam int limit) {
        return chores.find(id).stream()
                .flatMap(chore ->
                        thumbs.ofUser(chore.subjectId(), chore.since().toEpochMilli(), at, blogId, limit).stream())
                .map(row -> new Chore.Thumb(row.blogId(), row.thumbedAt().toEpochMilli()))
                .toList();
    }

    @PostMapping(ONE + Chore.DONE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void done(@PathVariable long id) {
        chores.remove(id);
    }
}
