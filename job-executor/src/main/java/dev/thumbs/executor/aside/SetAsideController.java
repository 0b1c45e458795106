package dev.thumbs.executor.aside;

import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Ids;
import dev.thumbs.common.model.Problem;
import dev.thumbs.common.redis.BucketEntry;
import dev.thumbs.common.web.Page;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/admin/sync/set-aside")
class SetAsideController {

    private final SetAside entries;

    SetAsideController(SetAside entries) {
        this.entries = entries;
    }

    /** What an entry should have said. A member that is left out is taken from the entry. */
    record Correction(
            @Nullable String userId,
            @Nullable String blogId,
            @Nullable Boolean thumbed) {}

    @GetMapping
    Page<AsideEntry> list(@RequestParam(defaultValue = "") String cursor, @RequestParam @Nullable String limit) {
        int size = Page.limit(limit, Page.MAX_LIMIT);
        return Page.of(entries.after(cursor, size + 1), size, AsideEntry::id);
    }

    @PostMapping("/{id}/replay")
    Correction replay(
            Caller caller, @PathVariable String id, @RequestBody(required = false) @Nullable Correction body) {
        AsideEntry entry = entries.find(id);
        BucketEntry state = corrected(entry, body == null ? new Correction(null, null, null) : body);
        entries.replay(entry, state, caller.userId());
        return new Correction(Long.toString(state.userId()), Long.toString(state.blogId()), state.thumbed());
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void discard(Caller caller, @PathVariable String id) {
        entries.discard(entries.find(id), caller.userId());
    }

    private static BucketEntry corrected(AsideEntry entry, Correction given) {
        Optional<BucketEntry> member = entry.readMember();
        Optional<BucketEntry> score = entry.readScore();
        return new BucketEntry(
                id("userId", given.userId(), member.map(BucketEntry::userId)),
                id("blogId", given.blogId(), member.map(BucketEntry::blogId)),
                Optional.ofNullable(given.thumbed())
                        .or(() -> score.map(BucketEntry::thumbed))
                        .orElseThrow(() -> needed("thumbed")),
                false,
                score.map(BucketEntry::at).orElse(0L));
    }

    private static long id(String field, @Nullable String given, Optional<Long> read) {
        return given == null ? read.orElseThrow(() -> needed(field)) : Ids.parse(field, given);
    }

    private static Problem needed(String field) {
        return Problem.badRequest("correction_needed", "The entry's " + field + " can't be read. Give it in the body.");
    }
}
