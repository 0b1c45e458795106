package dev.thumbs.blog.drops;

import dev.thumbs.common.drops.Drop;
import dev.thumbs.common.drops.DropApi;
import dev.thumbs.common.drops.DropEdit;
import dev.thumbs.common.model.Problem;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Changes of drops' terms, and their way to Redis; {@link DropApi} describes each route. */
@RestController
final class TermsController {

    private static final int DROPS_A_PAGE = 100;

    private final Drops drops;
    private final DropMapper rows;
    private final TermsMapper terms;

    TermsController(Drops drops, DropMapper rows, TermsMapper terms) {
        this.drops = drops;
        this.rows = rows;
        this.terms = terms;
    }

    @PostMapping(DropApi.EDITS)
    DropEdit.Result edit(@RequestBody DropEdit edit) {
        return orRefusal(() -> drops.edit(edit));
    }

    @PostMapping(DropApi.CALL_OFFS)
    DropEdit.Result callOff(@RequestBody DropEdit.CallOff request) {
        return orRefusal(() -> DropEdit.Result.done(drops.callOff(request.editor(), request.dropId())));
    }

    @PostMapping(DropApi.UNPUBLISHED)
    List<Drop> unpublished(@RequestBody long after) {
        drops.abandonUnfinishedEdits();
        return rows.unpublished(after, DROPS_A_PAGE);
    }

    @PostMapping(DropApi.PUBLISHED)
    void markPublished(@RequestBody List<DropApi.Revision> revisions) {
        revisions.forEach(revision -> terms.markPublished(revision.dropId(), revision.number()));
    }

    private static DropEdit.Result orRefusal(Supplier<DropEdit.Result> change) {
        try {
            return change.get();
        } catch (Problem refusal) {
            return DropEdit.Result.refused(null, refusal);
        }
    }
}
