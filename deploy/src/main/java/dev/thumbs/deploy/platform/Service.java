package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** An instance of one of this project's four services. */
final class Service extends SpringProcess {

    static final String GATEWAY = "gateway";
    static final String BLOGS = "blog-service";
    static final String THUMBS = "thumb-service";
    static final String EXECUTOR = "job-executor";

    static final String TLS = "server.ssl.enabled";
    static final String PROFILES = "spring.profiles.include";
    static final String CONFIG_FILES = "spring.config.additional-location";

    /**
     * The class space grows without full collections. Shallow inlining gives the optimising compiler less to do, which
     * on a small machine competes with the first minutes of load.
     */
    private static final List<String> QUICK_START = List.of("-XX:MetaspaceSize=160m", "-XX:MaxInlineLevel=6");

    private Service(Platform platform, String name, String module, List<Integer> ports) {
        super(platform, name, module, ports);
    }

    static Service single(Platform platform, String module, int port) {
        return new Service(platform, module, module, List.of(port, port + 1));
    }

    static Service numbered(Platform platform, String module, int number) {
        Ports ports = platform.options().ports;
        int port = module.equals(EXECUTOR) ? ports.executor(number) : ports.thumbService(number);
        List<Integer> own = module.equals(EXECUTOR) ? List.of(port, port + 1, port + 2) : List.of(port, port + 1);
        return new Service(platform, module + "-" + number, module, own);
    }

    @Override
    public int managementPort() {
        return port() + 1;
    }

    @Override
    public int xxlPort() {
        return module().equals(EXECUTOR) ? port() + 2 : super.xxlPort();
    }

    @Override
    public List<String> problems() {
        return HealthReport.problems(url(managementPort(), "/actuator/health"));
    }

    @Override
    ProcessBuilder prepare() throws IOException {
        ProcessBuilder program = super.prepare();
        program.environment().keySet().removeIf(Variables::isSetting);
        program.environment().putAll(platform.options().variables.inForce());
        // For paths in settings.yml, such as a certificate's.
        program.environment().put("THUMBS_HOME", platform.home().toString());
        Home.writePrivately(settingsAtStart(), settingsNow());
        return program;
    }

    /** Whether it was started with other settings than it would be now. */
    boolean hasEarlierSettings() {
        try {
            String atStart = Files.exists(settingsAtStart()) ? Files.readString(settingsAtStart()) : "[{},{}]";
            return !atStart.equals(settingsNow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path settingsAtStart() {
        return dataDirectory().resolve("settings-at-start.json");
    }

    private String settingsNow() {
        Map<String, String> variables = platform.options().variables.inForce();
        variables.keySet().removeAll(Variables.PATHS);
        return Http.JSON.writeValueAsString(List.of(new TreeMap<>(platform.home.settings.read()), variables));
    }

    /** Spring has many ways to turn TLS on, so the gateway itself is asked whether it speaks plain HTTP. */
    @Override
    void provision() {
        if (module().equals(GATEWAY)) {
            String address = Ports.address(port());
            URI url = Stream.of(URI.create("http://" + address), URI.create("https://" + address))
                    .filter(Http::isServed)
                    .findFirst()
                    .orElseThrow(() -> new PlatformException("the gateway answers neither HTTP nor HTTPS at " + address
                            + ". This command has no client certificate"));
            platform.home.env.update(Map.of(EnvFile.URL, url.toString()));
        }
    }

    /** The home's settings.yml, and then any file that the person's own environment names. */
    static String configFiles(String settingsFile) {
        return "optional:file:" + settingsFile
                + PlatformOptions.variable("SPRING_CONFIG_ADDITIONAL_LOCATION")
                        .or(() -> PlatformOptions.variable("SPRING_CONFIG_ADDITIONALLOCATION"))
                        .map(more -> "," + more)
                        .orElse("");
    }

    @Override
    boolean isReady() {
        return Http.answers(url(managementPort(), "/actuator/health/readiness"));
    }

    /** A site's own jars, in the home's {@code extensions/MODULE/}, come after the service's on the class path. */
    @Override
    List<String> launch(Path unpacked) throws IOException {
        try (JarFile jar = new JarFile(unpacked.toFile())) {
            // Relative to the data directory, because the home's path may hold the separator.
            String classPath = dataDirectory().relativize(unpacked) + ":../../extensions/" + module() + "/*";
            String mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            return List.of("-cp", classPath, mainClass);
        }
    }

    @Override
    List<String> jvmOptions() {
        List<String> options = new ArrayList<>(QUICK_START);
        // From JDK 25 on, Netty would otherwise check every buffer access, and pause all threads to free a buffer.
        options.addAll(List.of("-Dio.netty.noUnsafe=false", "--enable-native-access=ALL-UNNAMED"));
        options.addAll(
                module().equals(EXECUTOR)
                        ? List.of("-XX:+UseSerialGC", "-Xms160m", "-Xmn96m", "-Xmx384m")
                        : List.of("-XX:+UseParallelGC", "-Xms192m", "-Xmn128m", "-Xmx768m"));
        return options;
    }

    @Override
    Map<String, String> ownProperties() {
        Map<String, String> properties = new HashMap<>(Map.of(
                "server.port",
                "" + port(),
                "management.server.port",
                "" + managementPort(),
                "management.server.address",
                Ports.HOST,
                "spring.cloud.nacos.server-addr",
                platform.nacosAddress(),
                "spring.cloud.nacos.username",
                NacosServer.USER,
                "spring.cloud.nacos.password",
                platform.secret(Secret.NACOS),
                "spring.cloud.nacos.discovery.ip",
                Ports.HOST,
                "spring.cloud.inetutils.default-ip-address",
                Ports.HOST,
                "spring.cloud.inetutils.ignored-interfaces",
                ".*",
                "thumbs.service.secret",
                platform.secret(Secret.SERVICE)));
        // Relative to the data directory, because Spring would split the home's path at a comma.
        properties.put(CONFIG_FILES, configFiles("../../" + SettingsFile.NAME));
        // A document in settings.yml can then address one service, with spring.config.activate.on-profile.
        properties.put(PROFILES, module());
        // server.ssl in settings.yml is for the gateway's own port. All others stay on loopback, in plain HTTP.
        properties.put("management.server.ssl.enabled", "false");
        if (!module().equals(GATEWAY)) {
            properties.put(TLS, "false");
        }
        if (module().equals(GATEWAY) || module().equals(BLOGS)) {
            properties.put("thumbs.jwt.secret", platform.secret(Secret.JWT));
        } else {
            properties.put("thumbs.redis.mode", platform.redis.topology.mode());
            properties.put("thumbs.redis.nodes", String.join(",", platform.redisNodes()));
            properties.put("thumbs.redis.master", Platform.SENTINEL_MASTER);
            properties.put("thumbs.redis.password", platform.secret(Secret.REDIS));
        }
        if (module().equals(BLOGS)) {
            properties.put("spring.datasource.url", platform.jdbcUrl());
            properties.put("spring.datasource.username", platform.dbUser());
            properties.put("spring.datasource.password", platform.secret(Secret.DB));
        }
        if (module().equals(EXECUTOR)) {
            platform.xxlAdminUrl().ifPresent(admin -> properties.put("thumbs.xxl.admins", admin.toString()));
            properties.put("thumbs.xxl.token", platform.secret(Secret.XXL_TOKEN));
            properties.put("thumbs.xxl.host", Ports.HOST);
            properties.put("thumbs.xxl.port", "" + xxlPort());
            properties.put("thumbs.xxl.logs", dataDirectory().resolve("runs").toString());
        }
        return properties;
    }
}
