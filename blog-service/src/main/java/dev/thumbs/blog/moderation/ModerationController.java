package dev.thumbs.blog.moderation;

import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.common.api.Chore;
import dev.thumbs.common.api.Internal;
import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import java.util.Map;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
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

    /** The admin's request goes to thumb-service, which knows the order of the user's actions. */
    @PostMapping(Chore.PURGES)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void purge(@RequestBody Chore.Purge purge) {
        moderation.purge(purge);
    }

    @PostMapping(Internal.RESTRICTED_USERS)
    Map<Long, Restriction> restricted(@RequestBody Set<Long> userIds) {
        return moderation.restrictionsOf(userIds);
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
