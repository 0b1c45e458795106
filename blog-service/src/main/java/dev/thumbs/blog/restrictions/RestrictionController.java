package dev.thumbs.blog.restrictions;

import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The gateway polls this to learn of blocks and erasures. */
@RestController
final class RestrictionController {

    private static final int PAGE = 2000;

    record User(long userId, Restriction state) {}

    record Update(long version, boolean more, List<User> users) {}

    private final RestrictionMapper mapper;

    RestrictionController(RestrictionMapper mapper) {
        this.mapper = mapper;
    }

    @GetMapping("/internal/restrictions")
    Update after(@RequestParam(defaultValue = "0") long after) {
        List<RestrictionMapper.Row> rows = mapper.after(after, PAGE);
        return new Update(
                rows.isEmpty() ? after : rows.get(rows.size() - 1).version(),
                rows.size() == PAGE,
                rows.stream().map(row -> new User(row.userId(), row.state())).toList());
    }
}
