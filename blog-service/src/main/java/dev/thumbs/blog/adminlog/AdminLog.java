package dev.thumbs.blog.adminlog;

import dev.thumbs.common.api.AdminAction;
import dev.thumbs.common.model.Caller;
import java.time.Clock;
import org.springframework.stereotype.Service;

/** The audit record of what admins did. */
@Service
public final class AdminLog {

    private final AdminActionMapper mapper;
    private final Clock clock;

    AdminLog(AdminActionMapper mapper, Clock clock) {
        this.mapper = mapper;
        this.clock = clock;
    }

    /** Records an action if the caller is an admin. Call it in the action's own transaction. */
    public void add(Caller caller, AdminAction.Kind kind, long subjectId, String detail) {
        if (caller.admin()) {
            add(new AdminAction(caller.userId(), kind, subjectId, detail));
        }
    }

    void add(AdminAction action) {
        mapper.add(clock.instant(), action);
    }
}
