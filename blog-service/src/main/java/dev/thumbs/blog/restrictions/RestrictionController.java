package dev.thumbs.blog.restrictions;

import dev.thumbs.common.api.Restriction;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The gateway polls this to learn of blocks and erasures. */
@RestController
final class RestrictionController {

    private static final int PAGE = 2000;

    private final RestrictionMapper mapper;

    RestrictionController(RestrictionMapper mapper) {
        this.mapper = mapper;
    }

    @GetMapping(Restriction.PATH)
    Restriction.Update after(@RequestParam(defaultValue = "0") long after) {
        List<RestrictionMapper.Row> rows = mapper.after(after, PAGE);
        return new Restriction.Update(
                rows.isEmpty() ? after : rows.get(rows.size() - 1).version(),
                rows.size() == PAGE,
                rows.stream()
                        .map(row -> new Restriction.Change(row.userId(), row.state()))
                        .toList());
    }
}
