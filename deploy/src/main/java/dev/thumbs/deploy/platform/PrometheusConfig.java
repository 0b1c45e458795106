package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Http;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes {@code prometheus.yml} in the home, with which a Prometheus watches this platform. */
final class PrometheusConfig {

    private PrometheusConfig() {}

    static void write(Platform platform) {
        String alerts = Installation.find()
                .root()
                .resolve("deploy/monitoring/alerts.yml")
                .toString();
        List<Map<String, Object>> jobs = Stream.of(Service.GATEWAY, Service.THUMBS, Service.BLOGS, Service.EXECUTOR)
                .map(module -> job(module, platform.members(module)))
                .toList();
        Map<String, Object> config = Map.of(
                "global", Map.of("scrape_interval", "5s", "evaluation_interval", "5s"),
                "rule_files", List.of(alerts),
                "scrape_configs", jobs);
        // JSON is valid YAML.
        Home.writePrivately(
                platform.home().resolve("prometheus.yml"),
                Http.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(config));
    }

    private static Map<String, Object> job(String module, List<Member> instances) {
        List<String> targets = instances.stream()
                .map(instance -> Ports.address(instance.managementPort()))
                .toList();
        return Map.of(
                "job_name",
                module,
                "metrics_path",
                "/actuator/prometheus",
                "static_configs",
                List.of(Map.of("targets", targets)));
    }
}
