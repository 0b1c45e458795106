package dev.thumbs.blog.ledger;

import dev.thumbs.blog.db.Counters;
import dev.thumbs.blog.db.Transactions;
import dev.thumbs.common.api.Pulse;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Lets the executors notice that MySQL has lost transactions. */
@RestController
final class PulseController {
    private final Counters counters;
    private final Fences fences;
    private final Transactions transactions;

    PulseController(Counters counters, Fences fences, Transactions transactions) {
        this.counters = counters;
        this.fences = fences;
        this.transactions = transactions;
    }

    @PostMapping(Pulse.PATH)
    Pulse beat(@RequestBody long seen) {
        return transactions.call(() -> {
            long before = counters.lock(Counters.Name.PULSE);
            return new Pulse(before < seen ? before : counters.next(Counters.Name.PULSE, 0), fences.current());
        });
    }
}
