package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.api.ApiException;
import dev.thumbs.deploy.platform.Disk;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;

@Command(
        name = "status",
        description = "Shows each process, its port and health, and the sync backlog. Fails unless all is healthy.")
final class Status implements Runnable {

    private static final String ROW = "%-17s %-8s %-6s %s%n";

    @Mixin
    private Target target = new Target();

    @Override
    public void run() {
        List<String> ailing = target.isRemote() ? List.of() : printProcesses();
        try {
            JsonNode sync = target.api().get("/api/admin/sync");
            System.out.printf(
                    "Sync backlog: %d pending, the oldest for %d ms; %d set aside%n",
                    sync.required("pending").asLong(),
                    sync.path("oldestAgeMillis").asLong(0),
                    sync.required("setAside").asLong());
            if (!sync.path("unreachable").isEmpty()) {
                throw new PlatformException("Redis doesn't answer for the partitions " + sync.get("unreachable")
                        + ", which the backlog leaves out");
            }
        } catch (ApiException e) {
            if (ailing.isEmpty()) {
                throw e;
            }
            System.out.println("Sync backlog: unknown");
        }
        if (!ailing.isEmpty()) {
            throw new PlatformException("not healthy: " + String.join(", ", ailing));
        }
    }

    private static List<String> printProcesses() {
        Platform platform = Local.platform();
        List<String> ailing = new ArrayList<>();
        System.out.printf(ROW, "NAME", "PID", "PORT", "HEALTH");
        for (Member member : platform.members()) {
            boolean running = member.isRunning();
            List<String> problems = running ? member.problems() : List.of();
            String health = !running ? "stopped" : problems.isEmpty() ? "healthy" : "unhealthy";
            System.out.printf(ROW, member, running ? member.pid() : "-", member.port(), health);
            problems.forEach(problem -> System.out.println("  " + problem));
            if (!running || !problems.isEmpty()) {
                ailing.add(member.name());
            }
        }
        System.out.println();
        new Disk(platform.home()).shortage().ifPresent(advice -> {
            System.out.println("Disk: " + advice);
            ailing.add("the disk");
        });
        return ailing;
    }
}
