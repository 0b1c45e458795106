package dev.thumbs.deploy.platform;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Platform} is made of. Instance counts and the Redis topology are read when the platform is constructed;
 * everything else each time a process starts.
 */
public final class PlatformOptions {

    record XxlAdminFiles(Path jar, Path schema) {}

    final Path home;
    final Ports ports;
    final Variables variables;
    int executors = 1;
    int thumbServices = 1;
    RedisTopology redis = RedisTopology.STANDALONE;
    String bufferPool = "512M";
    Consumer<String> progress = line -> {};

    @Nullable
    Path serverBinaries;

    @Nullable
    XxlAdminFiles xxlAdmin;

    private final Map<String, Map<String, String>> properties = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> environment = new ConcurrentHashMap<>();
    private final Map<String, List<String>> jvmOptions = new ConcurrentHashMap<>();

    /** {@code port} is the gateway's; the platform takes it and the 99 after it. */
    public PlatformOptions(Path home, int port) {
        this.home = home;
        this.ports = new Ports(port);
        this.variables = new Variables(home, System.getenv());
        this.serverBinaries = variables.path(Variables.SERVER_BIN).orElse(null);
        Optional<Path> jar = variables.path(Variables.XXL_JAR);
        Optional<Path> schema = variables.path(Variables.XXL_SCHEMA);
        if (jar.isPresent() != schema.isPresent()) {
            throw new PlatformException("set both THUMBS_XXL_ADMIN_JAR and THUMBS_XXL_ADMIN_SCHEMA, or neither");
        }
        this.xxlAdmin =
                jar.map(file -> new XxlAdminFiles(file, schema.orElseThrow())).orElse(null);
    }

    /** The options that {@code home} was last started with, or the defaults. */
    public static PlatformOptions lastUsed(Path home, @Nullable Integer port) {
        EnvFile env = new EnvFile(home.resolve("env"));
        return new PlatformOptions(home, port != null ? port : env.number(EnvFile.PORT, 8080))
                .executors(env.number(EnvFile.EXECUTORS, 1))
                .thumbServices(env.number(EnvFile.THUMB_SERVICES, 1))
                .redis(env.get(EnvFile.TOPOLOGY).map(RedisTopology::valueOf).orElse(RedisTopology.STANDALONE));
    }

    /** An environment variable of this process, unless it is blank. */
    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    public PlatformOptions executors(int count) {
        executors = Ports.requireInstances("executors", count);
        return this;
    }

    public PlatformOptions thumbServices(int count) {
        thumbServices = Ports.requireInstances("thumb-services", count);
        return this;
    }

    public PlatformOptions redis(RedisTopology topology) {
        redis = topology;
        return this;
    }

    /** A folder that is searched first for redis-server or valkey-server, and for mariadbd or mysqld. */
    public PlatformOptions serverBinaries(Path folder) {
        serverBinaries = folder;
        return this;
    }

    public @Nullable Path serverBinaries() {
        return serverBinaries;
    }

    public PlatformOptions xxlAdmin(Path jar, Path schema) {
        xxlAdmin = new XxlAdminFiles(jar, schema);
        return this;
    }

    public PlatformOptions withoutXxlAdmin() {
        xxlAdmin = null;
        return this;
    }

    /** InnoDB's buffer pool, such as {@code 2G}. */
    public PlatformOptions bufferPool(String size) {
        bufferPool = size;
        return this;
    }

    public PlatformOptions progress(Consumer<String> listener) {
        progress = listener;
        return this;
    }

    /** A Spring property for one process or for all of a module. It overrides the platform's own value. */
    public PlatformOptions property(String name, String key, String value) {
        properties.computeIfAbsent(name, absent -> new ConcurrentHashMap<>()).put(key, value);
        return this;
    }

    /** A JVM option for one process or for all of a module. It comes after the platform's own. */
    public PlatformOptions jvmOption(String name, String option) {
        jvmOptions.computeIfAbsent(name, absent -> new CopyOnWriteArrayList<>()).add(option);
        return this;
    }

    /** An environment variable for one process or for all of a module. */
    public PlatformOptions environment(String name, String key, String value) {
        environment.computeIfAbsent(name, absent -> new ConcurrentHashMap<>()).put(key, value);
        return this;
    }

    /** Forgets the properties, variables and JVM options given under this name. */
    public PlatformOptions clear(String name) {
        environment.remove(name);
        properties.remove(name);
        jvmOptions.remove(name);
        return this;
    }

    Map<String, String> propertiesOf(Member member) {
        return merged(properties, member);
    }

    Map<String, String> environmentOf(Member member) {
        return merged(environment, member);
    }

    private static Map<String, String> merged(Map<String, Map<String, String>> byName, Member member) {
        Map<String, String> all = new LinkedHashMap<>();
        member.names().forEach(name -> all.putAll(byName.getOrDefault(name, Map.of())));
        return all;
    }

    List<String> jvmOptionsOf(Member member) {
        List<String> all = new ArrayList<>();
        member.names().forEach(name -> all.addAll(jvmOptions.getOrDefault(name, List.of())));
        return all;
    }
}
