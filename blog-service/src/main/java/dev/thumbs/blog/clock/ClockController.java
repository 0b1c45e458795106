package dev.thumbs.blog.clock;

import dev.thumbs.common.clock.ClockApi;
import dev.thumbs.common.clock.PeerClock;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells the other services MySQL's time. */
@RestController
final class ClockController {
    private final PeerClock mysql;

    ClockController(PeerClock mysql) {
        this.mysql = mysql;
    }

    @GetMapping(ClockApi.PATH)
    long mysqlMillis() {
        return mysql.millis();
    }
}
