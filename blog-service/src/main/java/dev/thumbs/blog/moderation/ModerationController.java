package dev.thumbs.blog.moderation;

import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Times;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ModerationController {

    private final Moderation moderation;
    private final SiteSettings site;

    ModerationController(Moderation moderation, SiteSettings site) {
        this.moderation = moderation;
        this.site = site;
    }

    @PutMapping("/api/admin/users/{id}/block")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void block(Caller admin, @PathVariable String id) {
        moderation.setBlocked(admin, Ids.parse("id", id), true);
    }

    @DeleteMapping("/api/admin/users/{id}/block")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unblock(Caller admin, @PathVariable String id) {
        moderation.setBlocked(admin, Ids.parse("id", id), false);
    }

    /** An empty {@code since} is refused: it may be a time that got lost, and a purge can't be undone. */
    @DeleteMapping("/api/admin/users/{id}/thumbs")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void purge(Caller admin, @PathVariable String id, @RequestParam @Nullable String since) {
        moderation.purge(admin, Ids.parse("id", id), since == null ? Instant.EPOCH : Times.parse("since", since));
    }

    @DeleteMapping("/api/admin/users/{id}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void erase(Caller admin, @PathVariable String id) {
        moderation.erase(admin, Ids.parse("id", id));
    }

    /** A site with its own login hands out tokens for thumbs. They must not end its users' ids and posts for good. */
    @DeleteMapping("/api/users/me")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void eraseMe(Caller caller) {
        site.requireAccounts();
        moderation.erase(caller, caller.requireUser());
    }
}
