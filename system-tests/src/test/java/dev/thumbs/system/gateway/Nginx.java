package dev.thumbs.system.gateway;

import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real nginx on loopback, in front of the gateway, set up as docs/limits.md shows. */
public record Nginx(Process process, int port) implements AutoCloseable {

    private static final String CONFIG = """
            daemon off;
            master_process off;
            pid nginx.pid;
            error_log stderr;
            events {}
            http {
              access_log off;
              client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
              uwsgi_temp_path tmp; scgi_temp_path tmp;
              server {
                listen 127.0.0.1:%d %s;
                location / {
                  proxy_pass http://127.0.0.1:%d;
                  proxy_http_version 1.1;
                  proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
                }
              }
            }
            """;

    private static final String TLS = "ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem";
    private static final String MAKE_CERTIFICATE =
            "openssl req -x509 -newkey rsa:2048 -nodes -days 1" + " -subj /CN=localhost -keyout key.pem -out cert.pem";

    static Nginx start(Path folder, int port, int gatewayPort) throws IOException {
        return start(folder, port, "", gatewayPort);
    }

    /** With a cache that keeps every answer that it may, and says in X-Cache whether it had it. */
    static Nginx startCaching(Path folder, int port, int gatewayPort) throws IOException {
        String cache = "proxy_cache_path cache keys_zone=all:1m; proxy_cache all; proxy_cache_valid 200 1m;"
                + " add_header X-Cache $upstream_cache_status; server {";
        return run(folder, port, CONFIG.formatted(port, "", gatewayPort).replace("server {", cache));
    }

    /** With HTTP/2 and a self-signed certificate. */
    public static Nginx startHttps(Path folder, int port, int upstreamPort) throws IOException {
        Programs.run(new ProcessBuilder(MAKE_CERTIFICATE.split(" ", -1)).directory(folder.toFile()));
        return start(folder, port, TLS, upstreamPort);
    }

    private static Nginx start(Path folder, int port, String listening, int upstreamPort) throws IOException {
        return run(folder, port, CONFIG.formatted(port, listening, upstreamPort));
    }

    private static Nginx run(Path folder, int port, String text) throws IOException {
        Path config = Files.writeString(folder.resolve("nginx.conf"), text);
        Path program = Programs.find("nginx").orElseThrow(() -> new IOException("nginx is not installed"));
        Path log = folder.resolve("nginx.log");
        Process process = new ProcessBuilder(program.toString(), "-p", folder + "/", "-c", config.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Site.await().until(() -> !process.isAlive() || Files.exists(folder.resolve("nginx.pid")));
        if (!process.isAlive()) {
            throw new IOException("nginx did not start: " + Files.readString(log));
        }
        return new Nginx(process, port);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
