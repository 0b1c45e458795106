package dev.thumbs.blog.adminlog;

import dev.thumbs.blog.web.Cursors;
import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.web.Page;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class AdminLogController {

    private static final Cursors CURSORS = new Cursors("audit");

    private final AdminActionMapper mapper;
    private final AdminLog log;

    AdminLogController(AdminActionMapper mapper, AdminLog log) {
        this.mapper = mapper;
        this.log = log;
    }

    @PostMapping(AdminAction.PATH)
    void add(@RequestBody AdminAction action) {
        log.add(action);
    }

    @GetMapping("/api/admin/audit")
    Page<AdminActionMapper.Item> newest(@RequestParam @Nullable String limit, @RequestParam @Nullable String cursor) {
        int size = Page.limit(limit, Page.MAX_LIMIT);
        long before = CURSORS.read(cursor, Long.MAX_VALUE)[0];
        return Page.of(mapper.newest(before, size + 1), size, item -> CURSORS.write(item.id()));
    }
}
