package dev.thumbs.deploy.transfer;

import dev.thumbs.deploy.api.ApiException;
import dev.thumbs.deploy.platform.PlatformException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Sends batches of rows, and finds out which were not taken. */
record Sender(Kind kind, Items items, Remote remote) {

    private static final Set<String> TAKEN = Set.of("accepted", "created", "updated");
    private static final int TOO_LARGE = 413;

    private record Ready(Row row, Map<String, Object> item) {}

    /** Answers the rejected rows in the file's order, each with its cause. */
    SortedMap<Row, String> send(List<Row> rows) throws InterruptedException {
        SortedMap<Row, String> rejected = new TreeMap<>(Comparator.comparingLong(Row::line));
        List<Ready> ready = new ArrayList<>();
        for (Row row : rows) {
            try {
                ready.add(new Ready(row, items.of(row)));
            } catch (BadRow bad) {
                rejected.put(row, String.valueOf(bad.getMessage()));
            }
        }
        if (!ready.isEmpty()) {
            post(ready, rejected);
        }
        return rejected;
    }

    private void post(List<Ready> batch, Map<Row, String> rejected) throws InterruptedException {
        List<Map<String, Object>> body = batch.stream().map(Ready::item).toList();
        JsonNode outcomes;
        try {
            outcomes = remote.call(api -> api.post("/api/admin/" + kind, body)).required("items");
        } catch (ApiException e) {
            // A proxy in front of the gateway may have a lower limit than the gateway has.
            if (e.status() != TOO_LARGE) {
                throw e;
            } else if (batch.size() == 1) {
                rejected.put(batch.get(0).row(), "the row is too large to send");
            } else {
                post(batch.subList(0, batch.size() / 2), rejected);
                post(batch.subList(batch.size() / 2, batch.size()), rejected);
            }
            return;
        }
        if (outcomes.size() != batch.size()) {
            throw new PlatformException("the platform answered " + outcomes.size() + " of " + batch.size() + " rows");
        }
        for (int i = 0; i < batch.size(); i++) {
            String outcome = outcomes.get(i).path("outcome").asString("");
            if (!TAKEN.contains(outcome)) {
                rejected.put(batch.get(i).row(), outcomes.get(i).path("detail").asString(outcome));
            }
        }
    }
}
