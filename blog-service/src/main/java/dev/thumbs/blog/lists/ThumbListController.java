package dev.thumbs.blog.lists;

import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.blog.web.Cursors;
import dev.thumbs.blog.web.SharedAnswers;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.web.Page;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ThumbListController {

    private static final Cursors LIKERS = new Cursors("likers");
    private static final Cursors MINE = new Cursors("mine");

    private final ThumbLists lists;
    private final SharedAnswers answers;
    private final SiteSettings site;

    ThumbListController(ThumbLists lists, SharedAnswers answers, SiteSettings site) {
        this.lists = lists;
        this.answers = answers;
        this.site = site;
    }

    @GetMapping("/api/blogs/{id}/thumbs")
    ResponseEntity<?> likers(
            Caller caller,
            @PathVariable String id,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String cursor) {
        long blogId = Ids.parse("id", id);
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long[] after = LIKERS.read(cursor, Long.MAX_VALUE, 0);
        if (site.publicLikers()) {
            return answers.get(() -> likers(blogId, after, size), "likers", blogId, size, after[0], after[1]);
        }
        if (!caller.admin()) {
            throw new Problem(403, "likers_off", "This site does not show who thumbed a blog.");
        }
        return forCallerAlone(likers(blogId, after, size));
    }

    @GetMapping("/api/users/me/thumbs")
    ResponseEntity<?> mine(Caller caller, @RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        long userId = caller.requireUser();
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long[] after = MINE.read(cursor, Long.MAX_VALUE, 0);
        return forCallerAlone(Page.of(
                lists.ofUser(userId, 0, after[0], after[1], size + 1),
                size,
                thumb -> MINE.write(thumb.thumbedAt().toEpochMilli(), thumb.blogId())));
    }

    private Page<ThumbLists.Liker> likers(long blogId, long[] after, int size) {
        if (!lists.exists(blogId)) {
            throw Problem.unknownBlog(blogId);
        }
        return Page.of(
                lists.ofBlog(blogId, after[0], after[1], size + 1),
                size,
                liker -> LIKERS.write(liker.thumbedAt().toEpochMilli(), liker.userId()));
    }

    private static ResponseEntity<?> forCallerAlone(Page<?> page) {
        return ResponseEntity.ok().cacheControl(CacheControl.noStore()).body(page);
    }
}
