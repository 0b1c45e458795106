package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.report.Spread;
import dev.thumbs.system.bench.sides.Await;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Times a route, one request at a time: the first call is the cold one, the median of the rest the warm one. */
record Stopwatch(Session session, String table, boolean recording) {

    static final int CALLS = 11;

    record Call(
            String method,
            String path,
            String credential,
            @Nullable Object body) {}

    void get(String row, String path, String credential) throws InterruptedException {
        time(row, CALLS, turn -> new Call("GET", path, credential, null));
    }

    void time(String row, IntFunction<Call> calls) throws InterruptedException {
        time(row, CALLS, calls);
    }

    void time(String row, int times, IntFunction<Call> calls) throws InterruptedException {
        List<Double> millis = new ArrayList<>();
        try {
            for (int turn = 0; turn < times; turn++) {
                Call call = calls.apply(turn);
                long began = System.nanoTime();
                session.ours.http().send(call.method(), call.path(), call.credential(), call.body());
                millis.add(1000 * Await.secondsSince(began));
            }
        } catch (IOException e) {
            session.report.fail(row + ": " + e.getMessage());
            return;
        }
        if (recording) {
            session.report.add(table, row, "cold", millis.get(0));
            session.report.add(table, row, "warm", new Spread(millis.subList(1, times)).median());
        }
    }
}
