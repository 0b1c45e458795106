package dev.thumbs.deploy.platform;

import dev.thumbs.common.api.SyncConfig;
import dev.thumbs.deploy.api.NacosConfigs;
import dev.thumbs.deploy.api.Tokens;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A whole platform on this machine's loopback: Redis, MySQL, Nacos, optionally XXL-Job admin, and the four services.
 * The command, the system tests and the benchmark all start theirs through this class.
 */
public final class Platform implements AutoCloseable {

    public static final String SENTINEL_MASTER = "thumbs";

    private static final Duration TOKEN_LIFETIME = Duration.ofDays(1);

    final Home home;
    final RedisGroup redis;
    final MySqlServer mysql;
    private final PlatformOptions options;
    private final NacosServer nacos;
    private final List<Member> members = new CopyOnWriteArrayList<>();

    /** Starts nothing. Instances that already run in the home are members, whatever the options' counts. */
    public Platform(PlatformOptions options) {
        this.options = options;
        home = new Home(options.home);
        redis = new RedisGroup(this);
        mysql = new MySqlServer(this);
        nacos = new NacosServer(this);
        members.add(nacos);
        members.addAll(redis.servers);
        members.addAll(redis.sentinels);
        members.add(mysql);
        join(new XxlAdminServer(this), options.xxlAdmin != null);
        members.add(Service.single(this, Service.BLOGS, options.ports.blogService()));
        for (int number = 1; number <= Ports.MAX_INSTANCES; number++) {
            join(Service.numbered(this, Service.THUMBS, number), number <= options.thumbServices);
        }
        for (int number = 1; number <= Ports.MAX_INSTANCES; number++) {
            join(Service.numbered(this, Service.EXECUTOR, number), number <= options.executors);
        }
        members.add(Service.single(this, Service.GATEWAY, options.ports.gateway()));
    }

    /** The platform that was last started in {@code home}. */
    public static Platform open(Path home) {
        if (!existsIn(home)) {
            throw new PlatformException("there is no platform in " + home.toAbsolutePath() + ": run `thumbs up`");
        }
        return new Platform(PlatformOptions.lastUsed(home, null));
    }

    public static boolean existsIn(Path home) {
        return Files.exists(home.resolve("env"));
    }

    private void join(Member member, boolean wanted) {
        if (wanted || member.isRunning()) {
            members.add(member);
        }
    }

    /** Starts whatever is not running, and returns once requests pass through the gateway to each service. */
    public void up() {
        up(members());
    }

    public synchronized void up(List<Member> only) {
        home.exclusively(() -> new Lifecycle(this).up(only));
    }

    /** Stops everything gracefully. Data stays. */
    public void down() {
        down(members());
    }

    public synchronized void down(List<Member> only) {
        home.exclusively(() -> new Lifecycle(this).down(only));
    }

    @Override
    public void close() {
        down();
    }

    /** Returns once a request has passed through the gateway to each service. */
    public void awaitRoutes() {
        new Lifecycle(this).awaitRoutes();
    }

    public List<Member> members() {
        return List.copyOf(members);
    }

    /** The instances of a module, or the one process of that name. */
    public List<Member> members(String name) {
        return members.stream().filter(member -> member.names().contains(name)).toList();
    }

    public Member member(String name) {
        return members.stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new PlatformException("no process is named " + name + "; there are " + members));
    }

    List<Service> services() {
        return members.stream()
                .filter(Service.class::isInstance)
                .map(Service.class::cast)
                .toList();
    }

    public Member addExecutor() {
        return add(Service.EXECUTOR);
    }

    public Member addThumbService() {
        return add(Service.THUMBS);
    }

    private synchronized Member add(String module) {
        int number = 1;
        while (!members(module + "-" + number).isEmpty()) {
            number++;
        }
        Member member = Service.numbered(this, module, Ports.requireInstances(module + "s", number));
        members.add(member);
        member.start();
        return member;
    }

    /** Stops an instance gracefully, if it runs, and forgets it. */
    public void remove(Member member) {
        member.stop();
        members.remove(member);
    }

    public PlatformOptions options() {
        return options;
    }

    public Path home() {
        return home.path;
    }

    /** The gateway's address, with https if it had TLS at its last start. */
    public URI url() {
        boolean tls = home.env.get(EnvFile.URL).orElse("").startsWith("https:");
        return URI.create((tls ? "https://" : "http://") + Ports.address(options.ports.gateway()));
    }

    /** One of 20 ports that belong to this platform's block and that it never uses. */
    public int sparePort(int index) {
        return options.ports.spare(index);
    }

    public String secret(Secret secret) {
        return home.secret(secret);
    }

    /** The Spring properties that a process is started with. */
    public Map<String, String> settings(String name) {
        if (member(name) instanceof SpringProcess process) {
            Map<String, String> properties = process.properties();
            properties.replace(
                    Service.CONFIG_FILES,
                    Service.configFiles(home.settings.path().toString()));
            return properties;
        }
        throw new PlatformException(name + " is not a Spring application");
    }

    public String token(long userId) {
        return Tokens.sign(secret(Secret.JWT), userId, false, TOKEN_LIFETIME);
    }

    public String adminToken() {
        return Tokens.sign(secret(Secret.JWT), Tokens.OPERATOR, true, TOKEN_LIFETIME);
    }

    public String jdbcUrl() {
        return mysql.jdbcUrl(MySqlServer.DATABASE);
    }

    public String dbUser() {
        return MySqlServer.USER;
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl(), dbUser(), secret(Secret.DB));
    }

    /** The addresses that the services are given: the sentinels', if there are any. */
    public List<String> redisNodes() {
        return redis.nodes();
    }

    public List<Member> redisServers() {
        return List.copyOf(redis.servers);
    }

    /** The servers that now call themselves masters. */
    public List<Member> redisMasters() {
        return List.copyOf(redis.masters());
    }

    public String nacosAddress() {
        return Ports.address(nacos.port());
    }

    public URI nacosConsoleUrl() {
        return SpringProcess.url(options.ports.nacosConsole(), "");
    }

    public NacosConfigs configs() {
        return nacos.configs();
    }

    public void publishConfig(String dataId, String content) {
        configs().publish(dataId, content);
    }

    public Optional<String> readConfig(String dataId) {
        return configs().read(dataId);
    }

    public void removeConfig(String dataId) {
        configs().remove(dataId);
    }

    boolean isSyncPaused() {
        try {
            return SyncConfig.isPaused(readConfig(SyncConfig.DATA_ID).orElse(""));
        } catch (IllegalArgumentException ignoredByTheExecutorsToo) {
            return false;
        }
    }

    public Optional<URI> xxlAdminUrl() {
        return xxlAdmin().map(XxlAdminServer::url);
    }

    Optional<XxlAdminServer> xxlAdmin() {
        return members(XxlAdminServer.NAME).stream().findFirst().map(XxlAdminServer.class::cast);
    }
}
