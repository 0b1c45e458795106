package dev.thumbs.thumb.restrictions;

import dev.thumbs.common.api.Restriction;
import dev.thumbs.common.restrictions.RestrictionConfiguration;
import dev.thumbs.common.restrictions.RestrictionFollower;
import dev.thumbs.common.restrictions.RestrictionList;
import org.springframework.context.annotation.Import;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** No thumb is taken without a thumb-service, so a gateway that can take thumbs can ask here who is blocked. */
@RestController
@Import(RestrictionConfiguration.class)
final class RestrictionCopyController {

    private final RestrictionFollower follower;

    RestrictionCopyController(RestrictionFollower follower) {
        this.follower = follower;
    }

    /** Having no list is no failure: a 503 would count against this instance, which can still serve thumbs. */
    @GetMapping(Restriction.PATH)
    ResponseEntity<Restriction.Update> copy() {
        RestrictionList list = follower.list();
        return list == null ? ResponseEntity.noContent().build() : ResponseEntity.ok(list.asUpdate());
    }

    @PostMapping(Restriction.PATH)
    void refresh() {
        follower.refresh().block();
    }
}
