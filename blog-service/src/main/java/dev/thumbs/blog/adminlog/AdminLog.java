package dev.thumbs.blog.adminlog;

import dev.thumbs.common.web.Caller;
import java.time.Clock;
import org.springframework.stereotype.Service;

/** The audit record of what admins did. */
@Service
public final class AdminLog {

    /** What was done. */
    public enum Action {
        BLOCK_USER,
        UNBLOCK_USER,
        PURGE_THUMBS,
        ERASE_USER,
        REGISTER_BLOGS,
        EDIT_BLOG,
        DELETE_BLOG
    }

    private final AdminActionMapper mapper;
    private final Clock clock;

    AdminLog(AdminActionMapper mapper, Clock clock) {
        this.mapper = mapper;
        this.clock = clock;
    }

    /** Records an action if the caller is an admin. Call it in the action's own transaction. */
    public void add(Caller caller, Action action, long subjectId, String detail) {
        if (caller.admin()) {
            mapper.add(clock.instant(), caller.userId(), action, subjectId, detail);
        }
    }
}
