package dev.thumbs.thumb.state;

import dev.thumbs.common.api.Answer.Outcome;
import dev.thumbs.common.api.Ask;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.common.redis.Numbers;
import dev.thumbs.common.redis.RedisFailure;
import dev.thumbs.common.redis.Script;
import dev.thumbs.common.redis.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Reads and writes users' live states, a batch at a time. Each {@link Visit} ends with its own outcome. */
@Component
public class LiveStates {

    /** In the order of the fates in {@code write.lua}. */
    private static final List<Outcome> FATES = List.of(Outcome.DONE, Outcome.DEFERRED, Outcome.BACKLOG_FULL);

    private final Scripts scripts;
    private final Keys keys;
    private final WriteCalls writeCalls;
    private final Script read;
    private final Script write;

    public LiveStates(Scripts scripts, Keys keys, WriteCalls writeCalls) {
        this.scripts = scripts;
        this.keys = keys;
        this.writeCalls = writeCalls;
        this.read = scripts.load("read");
        this.write = scripts.loadDurable("write");
    }

    public void read(List<Visit> visits) {
        runAll(visits, this::readOnce);
    }

    public void write(List<Visit> visits, long deadline) {
        runAll(visits, call -> writeOnce(call, deadline));
    }

    private CompletableFuture<Void> readOnce(List<Visit> call) {
        List<Object> names = new ArrayList<>();
        List<Object> args = new ArrayList<>();
        forEachPartition(call, (partition, visits) -> {
            names.add(keys.open(partition));
            names.add(keys.sealed(partition));
            args.add(visits.size());
            for (Visit visit : visits) {
                names.add(keys.record(visit.ask.userId()));
                args.add(visit.ask.userId());
                args.add(visit.states.length);
                args.add("m");
                for (long blogId : visit.ask.blogIds()) {
                    args.add(blogId);
                }
            }
        });
        return scripts.run(read, partitionOf(call.get(0)), names, args).thenAccept(reply -> {
            Numbers numbers = new Numbers(reply);
            call.forEach(visit -> takeStates(visit, numbers));
        });
    }

    private CompletableFuture<Void> writeOnce(List<Visit> call, long deadline) {
        List<Object> names = new ArrayList<>();
        List<Object> args = writeCalls.arguments(partitionOf(call.get(0)), deadline);
        forEachPartition(call, (partition, visits) -> {
            names.addAll(writeCalls.keysOf(partition));
            args.add(visits.size());
            for (Visit visit : visits) {
                names.add(keys.record(visit.ask.userId()));
                args.add(visit.ask.userId());
                args.add(visit.ask.blogIds()[0]);
                args.add(visit.ask.verb() == Ask.Verb.THUMB ? "1" : "0");
                args.add(visit.countVersion == Visit.REGARDLESS ? "" : Long.toString(visit.countVersion));
            }
        });
        return scripts.run(write, partitionOf(call.get(0)), names, args).thenAccept(reply -> {
            if (reply.isEmpty()) {
                scripts.report("Writes reached Redis after their deadline");
                call.forEach(visit -> visit.outcome = Outcome.UNAVAILABLE);
                return;
            }
            Numbers numbers = new Numbers(reply);
            for (Visit visit : call) {
                visit.outcome = FATES.get((int) numbers.next());
                takeStates(visit, numbers);
            }
        });
    }

    private static void takeStates(Visit visit, Numbers numbers) {
        visit.loadToken = numbers.next();
        for (int i = 0; i < visit.states.length; i++) {
            visit.states[i] = numbers.next();
        }
    }

    private void runAll(List<Visit> visits, Function<List<Visit>, CompletableFuture<Void>> run) {
        List<List<Visit>> calls = scripts.split(visits, this::partitionOf, visit -> visit.states.length);
        List<CompletableFuture<Void>> replies = calls.stream().map(run).toList();
        for (int i = 0; i < calls.size(); i++) {
            try {
                Scripts.await(replies.get(i));
            } catch (RedisFailure failure) {
                calls.get(i).forEach(visit -> visit.outcome = outcomeOf(failure, visit.ask));
            }
        }
    }

    private static Outcome outcomeOf(RedisFailure failure, Ask ask) {
        return ask.verb() == Ask.Verb.READ ? Outcome.UNAVAILABLE : failure.outcomeOfWrite();
    }

    /** Hands over each run of visits that share a partition. */
    private void forEachPartition(List<Visit> call, BiConsumer<Integer, List<Visit>> action) {
        int end;
        for (int start = 0; start < call.size(); start = end) {
            int partition = partitionOf(call.get(start));
            end = start + 1;
            while (end < call.size() && partitionOf(call.get(end)) == partition) {
                end++;
            }
            action.accept(partition, call.subList(start, end));
        }
    }

    private int partitionOf(Visit visit) {
        return keys.partitions().of(visit.ask.userId());
    }
}
