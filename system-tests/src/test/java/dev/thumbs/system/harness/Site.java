package dev.thumbs.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.common.api.Internal;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Secret;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.JsonNode;

/**
 * A running platform as tests see it. Tests share one, so each makes its own users and blogs, assumes nothing about
 * other data, and undoes whatever else it changes.
 */
public final class Site implements AutoCloseable {

    /** A change that lasts until it is closed. */
    public interface Change extends AutoCloseable {
        @Override
        void close();
    }

    private static Site shared;
    private static RuntimeException startFailure;

    private final Platform platform;
    private final Runnable stop;

    private Site(Platform platform, Runnable stop) {
        this.platform = platform;
        this.stop = stop;
    }

    /**
     * The platform of this JVM, started at first use and stopped at exit. With {@code -Dthumbs.home}, the platform
     * that already runs in that folder.
     */
    public static synchronized Site shared() {
        if (startFailure != null) {
            throw new IllegalStateException("The shared platform did not start", startFailure);
        }
        if (shared == null) {
            String home = System.getProperty("thumbs.home", "");
            try {
                shared = home.isEmpty()
                        ? start(Scratch.sharedPort(), options -> {})
                        : new Site(Platform.open(Path.of(home)), () -> {});
            } catch (RuntimeException e) {
                startFailure = e;
                throw e;
            }
        }
        return shared;
    }

    /** Starts a platform for one test class, which closes it. That costs a minute of CPU: prefer {@link #shared}. */
    public static Site start(Consumer<PlatformOptions> choices) {
        return start(Scratch.freePorts(), choices);
    }

    private static Site start(int port, Consumer<PlatformOptions> choices) {
        PlatformOptions options =
                new PlatformOptions(Scratch.home(), port).executors(2).thumbServices(2);
        choices.accept(options);
        Platform platform = new Platform(options);
        Site site = new Site(platform, () -> Scratch.discard(platform));
        Runtime.getRuntime().addShutdownHook(new Thread(site::close));
        platform.up();
        return site;
    }

    /** Waits long enough for a machine that is overloaded. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .atMost(Duration.ofSeconds(90));
    }

    /** An id that nothing has yet. It is above 2^53, so a trip through a double would change it. */
    public static long freshId() {
        return ThreadLocalRandom.current().nextLong(1L << 54, 1L << 55);
    }

    public Platform platform() {
        return platform;
    }

    /** The gateway's address, with no slash at the end. */
    public String url() {
        return "http://" + platform.url().getAuthority();
    }

    /** Anonymous callers share one rate limit. */
    public Client anonymous() {
        return Client.of(url());
    }

    /** A user with a token and no account. */
    public Client newUser() {
        return user(freshId());
    }

    public Client user(long id) {
        return anonymous().as(id, platform.token(id));
    }

    /** Admins have no rate limit. */
    public Client admin() {
        return anonymous().withToken(platform.adminToken());
    }

    /** A blog by a new user. */
    public long newBlog() {
        return newUser().postBlog();
    }

    /** Calls a service past the gateway, with the service secret. */
    public Client internal(Member service) {
        return Client.of("http://127.0.0.1:" + service.port())
                .withHeader(Internal.SECRET_HEADER, platform.secret(Secret.SERVICE));
    }

    public Client actuator(Member service) {
        return Client.of("http://127.0.0.1:" + service.managementPort() + "/actuator");
    }

    /** The sum, over a process or a module, of a Prometheus metric's series whose labels contain some text. */
    public double metric(String process, String name, String label) {
        return members(process).stream()
                .flatMap(member ->
                        actuator(member).get("/prometheus").expect(200).body().lines())
                .filter(line -> line.startsWith(name + "{") && line.contains(label))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Each statement gets a connection of its own, so this outlives a restart of MySQL. */
    public JdbcClient sql() {
        return JdbcClient.create(
                new DriverManagerDataSource(platform.jdbcUrl(), platform.dbUser(), platform.secret(Secret.DB)));
    }

    public long rows(long blogId) {
        return sql().sql("SELECT COUNT(*) FROM thumb WHERE blog_id = ?")
                .param(blogId)
                .query(Long.class)
                .single();
    }

    /** A new connection to the first Redis master, for the caller to close. */
    public Jedis redis() {
        return redis(platform.redisMasters().get(0));
    }

    public Jedis redis(Member server) {
        return new Jedis(
                new HostAndPort("127.0.0.1", server.port()),
                DefaultJedisClientConfig.builder()
                        .password(platform.secret(Secret.REDIS))
                        .timeoutMillis(60_000)
                        .build());
    }

    public JsonNode syncStatus() {
        return admin().get("/api/admin/sync").expect(200).json();
    }

    /** Waits until every answered thumb is in MySQL and its count is published. */
    public void awaitSynced() {
        await().untilAsserted(() -> assertThat(syncStatus().get("pending").asLong())
                .as("pending entries")
                .isZero());
    }

    /** The process with this name, or all of this module's. */
    public List<Member> members(String name) {
        List<Member> members = platform.members(name);
        assertThat(members).as("processes named %s", name).isNotEmpty();
        return members;
    }

    /** Restarts a process, or each process of a module, with extra settings. Closing restarts it without them. */
    public Change restartWith(String name, Map<String, String> settings) {
        return restartWith(
                (options, each) -> settings.forEach((key, value) -> options.property(each, key, value)), name);
    }

    /** The same for any extras, which are added for each of the names. */
    public Change restartWith(BiConsumer<PlatformOptions, String> extras, String... names) {
        Stream.of(names).forEach(name -> extras.accept(platform.options(), name));
        Change undo = () -> {
            Stream.of(names).forEach(platform.options()::clear);
            restart(names);
        };
        try {
            restart(names);
        } catch (RuntimeException e) {
            undo.close();
            throw e;
        }
        return undo;
    }

    /** Publishes a Nacos config, which services pick up a moment later. Closing publishes {@code after}. */
    public Change configure(String dataId, String content, String after) {
        platform.publishConfig(dataId, content);
        return () -> platform.publishConfig(dataId, after);
    }

    /** Pauses the sync, and returns once a thumb has been seen to stay out of MySQL. */
    public Change pauseSync() {
        long blog = newBlog();
        Change pause = configure("thumbs-sync.properties", "paused=true", "paused=false");
        try {
            await().until(() -> {
                long before = rows(blog);
                newUser().thumb(blog).expect(200);
                Thread.sleep(4000); // Past the time after which any executor takes over a partition.
                return rows(blog) == before;
            });
        } catch (RuntimeException | AssertionError e) {
            pause.close();
            throw e;
        }
        return pause;
    }

    private void restart(String... names) {
        List<Member> members =
                Stream.of(names).flatMap(name -> members(name).stream()).toList();
        members.parallelStream().forEach(Member::stop);
        members.forEach(Member::launch);
        members.forEach(Member::awaitHealthy);
        platform.awaitRoutes();
    }

    @Override
    public synchronized void close() {
        stop.run();
    }
}
