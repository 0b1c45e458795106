package dev.thumbs.deploy.platform;

import dev.thumbs.common.model.Secrets;
import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.api.ApiException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Starts and stops many processes at once, in the order that they depend on each other. */
final class Lifecycle {

    private static final List<Set<String>> START_ORDER = List.of(
            Set.of("nacos", "redis", "sentinel", "mysql", XxlAdminServer.NAME),
            Set.of(Service.BLOGS, Service.THUMBS, Service.EXECUTOR, Service.GATEWAY));
    private static final List<Set<String>> STOP_ORDER = List.of(
            Set.of(Service.GATEWAY, Service.THUMBS, Service.EXECUTOR),
            Set.of(Service.BLOGS, XxlAdminServer.NAME, "sentinel"),
            Set.of("nacos", "redis", "mysql"));
    private static final Map<String, String> ROUTES = Map.of(
            Service.BLOGS, "/api/blogs?limit=1",
            Service.THUMBS, "/api/admin/sync",
            Service.EXECUTOR, "/api/admin/sync/set-aside");

    private final Platform platform;
    private final PlatformOptions options;
    /** A restore starts processes in several steps, and says what is in force only once. */
    private boolean settingsChecked;

    Lifecycle(Platform platform) {
        this.platform = platform;
        this.options = platform.options();
    }

    /** Starts those of {@code wanted} that are not running, and stops them again if anything fails. */
    void up(List<Member> wanted) {
        if (Files.exists(platform.home.unfinishedRestore()) && wanted.stream().anyMatch(Service.class::isInstance)) {
            throw Restore.unfinished();
        }
        upEvenIfRestoring(wanted);
    }

    void upEvenIfRestoring(List<Member> wanted) {
        Disk disk = new Disk(platform.home());
        disk.shortage().ifPresent(advice -> {
            throw new PlatformException(advice);
        });
        try {
            requireSameLayout();
            if (!settingsChecked) {
                SettingsCheck.run(platform);
                settingsChecked = true;
            }
            startAbsent(wanted);
        } catch (PlatformException | UncheckedIOException e) {
            throw disk.explain(e);
        }
        List<Service> outdated = platform.services().stream()
                .filter(service -> service.isRunning() && service.hasEarlierSettings())
                .toList();
        if (!outdated.isEmpty()) {
            options.progress.accept("Warning: " + names(outdated) + " still run with earlier settings."
                    + " `thumbs down` and `thumbs up` apply the new ones");
        }
    }

    private void startAbsent(List<Member> wanted) {
        // A command that was killed may have left these on their way out.
        down(wanted.stream().filter(Member::isStopping).toList());
        String adminUrl = platform.xxlAdminUrl().map(URI::toString).orElse("");
        if (!adminUrl.equals(platform.home.env.get(EnvFile.XXL_ADMIN_URL).orElse(""))) {
            // They were started to be driven the other way.
            down(among(wanted, Set.of(Service.EXECUTOR)));
        }
        List<Member> absent =
                wanted.stream().filter(member -> !member.isRunning()).toList();
        // A killed command may also have launched a process, and never finished setting it up.
        List<Member> unfinished = wanted.stream()
                .filter(member -> absent.contains(member) || !member.wasSeenReady())
                .toList();
        absent.forEach(Member::requireFreePorts);
        record(adminUrl);
        PrometheusConfig.write(platform);
        platform.home.settings.createIfAbsent();
        Runnable forgetVariables = options.variables.remember();
        try {
            for (Set<String> stage : START_ORDER) {
                start(among(wanted, stage), among(unfinished, stage));
            }
            if (wanted.containsAll(platform.members())) {
                platform.xxlAdmin()
                        .filter(admin -> !unfinished.isEmpty())
                        .ifPresent(admin -> admin.adopt(platform.members(Service.EXECUTOR)));
                awaitRoutes();
            }
        } catch (RuntimeException e) {
            // Services keep no data, and one that is half started may not react to a request to stop.
            absent.stream().filter(Service.class::isInstance).forEach(Member::kill);
            down(absent);
            forgetVariables.run();
            throw e;
        }
    }

    private void start(List<Member> stage, List<Member> unfinished) {
        if (!unfinished.isEmpty()) {
            options.progress.accept("Starting " + names(unfinished));
        }
        for (Member member : unfinished) {
            if (member instanceof XxlAdminServer) {
                platform.mysql.awaitHealthy();
            }
            member.launch();
        }
        if (stage.containsAll(platform.redis.servers) && stage.containsAll(platform.redis.sentinels)) {
            among(stage, Set.of("redis", "sentinel")).forEach(Member::awaitHealthy);
            platform.redis.form();
        }
        List<Member> waiting = new ArrayList<>(unfinished);
        Await.within(Await.PATIENCE, () -> {
            waiting.removeIf(this::announceIfStarted);
            return waiting.isEmpty();
        });
        unfinished.forEach(Member::awaitHealthy);
    }

    private boolean announceIfStarted(Member member) {
        boolean started = member.hasStarted();
        if (started) {
            options.progress.accept("  " + member + " is ready");
        }
        return started;
    }

    void down(List<Member> members) {
        for (Set<String> stage : STOP_ORDER) {
            List<Member> stopping = among(members, stage);
            List<Member> running = stopping.stream().filter(Member::isRunning).toList();
            if (!running.isEmpty()) {
                options.progress.accept("Stopping " + names(running));
            }
            stopping.forEach(Member::beginStop);
            stopping.forEach(Member::awaitStop);
        }
    }

    void awaitRoutes() {
        Api api = new Api(platform.url(), platform.adminToken());
        ROUTES.forEach((service, path) -> {
            List<String> failures = new ArrayList<>();
            boolean routed = Await.within(Duration.ofMinutes(2), () -> {
                try {
                    api.get(path);
                    return true;
                } catch (ApiException e) {
                    return !failures.add(String.valueOf(e.getMessage()));
                }
            });
            if (!routed) {
                throw new PlatformException(
                        "the gateway doesn't reach " + service + ": " + failures.get(failures.size() - 1));
            }
        });
    }

    /** Refuses changes that would strand running processes or unsynced thumbs. */
    private void requireSameLayout() {
        EnvFile env = platform.home.env;
        RedisTopology topology = platform.redis.topology;
        String madeWith = env.get(EnvFile.TOPOLOGY).orElse(topology.name());
        if (!madeWith.equals(topology.name())) {
            throw new PlatformException(platform.home() + " holds a "
                    + RedisTopology.valueOf(madeWith).mode() + " Redis: use another THUMBS_HOME for "
                    + topology.mode());
        }
        boolean running = platform.members().stream().anyMatch(Member::isRunning);
        int port = env.number(EnvFile.PORT, options.ports.gateway());
        if (port != options.ports.gateway() && running) {
            throw new PlatformException("the platform in " + platform.home() + " is running on port " + port
                    + ": stop it first, or use another THUMBS_HOME");
        }
        if (port != options.ports.gateway() && topology != RedisTopology.STANDALONE) {
            throw new PlatformException("a " + topology.mode() + " Redis can't change ports: keep THUMBS_PORT=" + port);
        }
        Optional<String> given = PlatformOptions.variable(Secret.JWT.variable())
                .filter(secret -> !secret.equals(platform.secret(Secret.JWT)));
        if (given.isPresent()) {
            if (running || given.get().lines().count() > 1) {
                throw new PlatformException("a new THUMBS_JWT_SECRET needs a stopped platform, and must be one line");
            }
            platform.home.replace(Secret.JWT, Secrets.require(Secret.JWT.variable(), given.get()));
        }
    }

    private void record(String adminUrl) {
        platform.home.env.update(Map.ofEntries(
                Map.entry(EnvFile.URL, platform.url().toString()),
                Map.entry(EnvFile.PORT, "" + options.ports.gateway()),
                Map.entry(EnvFile.EXECUTORS, "" + options.executors),
                Map.entry(EnvFile.THUMB_SERVICES, "" + options.thumbServices),
                Map.entry(EnvFile.TOPOLOGY, platform.redis.topology.name()),
                Map.entry(EnvFile.XXL_ADMIN_URL, adminUrl),
                Map.entry(EnvFile.NACOS_ADDRESS, platform.nacosAddress()),
                Map.entry(EnvFile.REDIS_PORT, "" + options.ports.redis(1)),
                Map.entry(EnvFile.DB_PORT, "" + options.ports.mysql()),
                Map.entry(EnvFile.DB_NAME, MySqlServer.DATABASE),
                Map.entry(EnvFile.DB_USER, MySqlServer.USER)));
    }

    private static List<Member> among(List<Member> members, Set<String> modules) {
        return members.stream()
                .filter(member -> modules.contains(member.module()))
                .toList();
    }

    private static String names(List<? extends Member> members) {
        return members.stream().map(Member::name).collect(Collectors.joining(", "));
    }
}
