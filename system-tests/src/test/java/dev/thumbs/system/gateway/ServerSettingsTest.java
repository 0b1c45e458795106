package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The gateway with TLS, HTTP/2, its access log, traces and Sentinel's dashboard all on. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerSettingsTest extends GatewayTest {

    private static final String PASSWORD = "for this test";

    private final Member gateway = site.platform().member("gateway");
    private final int commandPort = site.platform().sparePort(18);
    private final String url = "https://127.0.0.1:" + gateway.port();
    private StandIn others;
    private Site.Change settings;
    private HttpClient http2;
    private long blog;

    @BeforeAll
    void restart(@TempDir Path folder) throws Exception {
        blog = site.newBlog();
        others = new StandIn();
        Path keys = folder.resolve("keys.p12");
        Programs.run(new ProcessBuilder(
                System.getProperty("java.home") + "/bin/keytool",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keys.toString(),
                "-storepass",
                PASSWORD));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        http2 = HttpClient.newBuilder()
                .sslContext(tls)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        settings = site.restartWith(
                "gateway",
                Map.of(
                        "server.http2.enabled",
                        "true",
                        "server.ssl.key-store",
                        "file:" + keys,
                        "server.ssl.key-store-password",
                        PASSWORD,
                        "thumbs.access-log.enabled",
                        "true",
                        "management.opentelemetry.tracing.export.otlp.endpoint",
                        "http://" + others.address() + "/v1/traces",
                        "management.tracing.sampling.probability",
                        "1",
                        "spring.cloud.sentinel.transport.dashboard",
                        others.address(),
                        "spring.cloud.sentinel.transport.port",
                        Integer.toString(commandPort)));
    }

    @AfterAll
    void undo() {
        settings.close();
        others.close();
    }

    @Test
    void everyKindOfRequestWorksOverHttp2AndProbesStayPlain() throws Exception {
        for (String path : List.of("/", "/api/blogs", "/api/blogs/" + blog, "/api/thumbs?blogIds=" + blog)) {
            HttpResponse<String> answer = send(request(path));
            assertThat(answer.statusCode()).as(path).isEqualTo(200);
            assertThat(answer.version()).isEqualTo(HttpClient.Version.HTTP_2);
            assertThat(answer.headers().allValues("Date")).hasSize(1);
        }
        HttpRequest.Builder post = request("/api/blogs")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofInputStream(
                        () -> new ByteArrayInputStream("{\"title\":\"a\",\"content\":\"b\"}".getBytes(UTF_8))));
        assertThat(send(post).statusCode()).isEqualTo(201);
        try (Stream<String> events = http2.send(
                        request("/api/thumbs/stream?blogIds=" + blog).build(), HttpResponse.BodyHandlers.ofLines())
                .body()) {
            assertThat(events.anyMatch(line -> line.contains("\"blogId\":\"" + blog)))
                    .isTrue();
        }
        actuator().get("/health/readiness").expect(200);
    }

    @Test
    void aThumbIsLoggedAndItsTraceLeadsToItsBatch() throws Exception {
        String traceId = "a-trace-id-of-16";
        String traceparent = "00-" + hex(traceId) + "-0123456789abcdef-01";

        HttpResponse<String> thumb = send(request("/api/blogs/" + blog + "/thumb")
                .header("X-Request-Id", "followed")
                .header("traceparent", traceparent)
                .PUT(HttpRequest.BodyPublishers.noBody()));

        assertThat(thumb.statusCode()).isEqualTo(200);
        await().untilAsserted(() -> assertThat(Files.readString(gateway.logFile()))
                .containsPattern("\"PUT /api/blogs/" + blog + "/thumb HTTP/2.0\" 200 .* id=followed"));
        // In OTLP's encoding a span has its trace's id, its own, its parent's and then its name.
        await().untilAsserted(() -> {
            Matcher batch = Pattern.compile("(?s)(" + traceId + ")\\x12\\x08(.{8})\\x22\\x08.{8}\\x2a.batch \\w*write")
                    .matcher(others.received());
            assertThat(batch.find()).as("the batch's span").isTrue();
            assertThat(others.received()).contains(hex(batch.group(1)) + "-" + hex(batch.group(2)));
        });
    }

    @Test
    void theDashboardHearsOfACommandPortThatIsOnOneAddressOnly() throws Exception {
        await().untilAsserted(() -> assertThat(others.received()).contains("app=gateway", "port=" + commandPort));
        send(request("/api/thumbs?blogIds=1"));

        assertThat(Client.of("http://127.0.0.1:" + commandPort)
                        .get("/clusterNode")
                        .expect(200)
                        .body())
                .contains("\"resource\":\"state\"");
        assertThatIOException().isThrownBy(() -> new Socket("127.0.0.2", commandPort).close());
    }

    private static String hex(String bytes) {
        return HexFormat.of().formatHex(bytes.getBytes(ISO_8859_1));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(90))
                .header("Authorization", "Bearer " + site.newUser().token());
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http2.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
