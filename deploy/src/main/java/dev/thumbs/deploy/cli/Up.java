package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.api.Api;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.RedisTopology;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.deploy.setup.Demo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "up",
        description = "Installs what is missing, builds if needed, and starts whatever is not running.",
        footer = "%nCounts, the Redis topology and THUMBS_* settings are remembered in THUMBS_HOME. Every service also"
                + " reads settings.yml there.")
final class Up implements Callable<Integer> {

    @Option(names = "--executors", paramLabel = "N", description = "How many job-executors run, 1 to 8.")
    private @Nullable Integer executors;

    @Option(names = "--thumb-services", paramLabel = "N", description = "How many thumb-services run, 1 to 8.")
    private @Nullable Integer thumbServices;

    @Option(names = "--redis", paramLabel = "MODE", description = "standalone (the default), sentinel or cluster.")
    private @Nullable RedisTopology redis;

    @Option(names = "--demo", description = "Adds sample blogs and thumbs.")
    private boolean demo;

    @Parameters(paramLabel = "NAME", description = "Starts only these processes or modules.")
    private List<String> names = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        PlatformOptions options = Local.options().progress(System.out::println);
        Optional.ofNullable(executors).ifPresent(options::executors);
        Optional.ofNullable(thumbServices).ifPresent(options::thumbServices);
        Optional.ofNullable(redis).ifPresent(options::redis);
        Platform platform = new Platform(options);
        Local.installAndBuild(
                platform,
                Local.select(platform, names).stream()
                        .filter(member -> !member.isRunning())
                        .toList());
        shrink(platform, "job-executor", executors);
        shrink(platform, "thumb-service", thumbServices);
        platform.up(Local.select(platform, names));
        if (demo) {
            int posts = new Demo(new Api(platform.url(), platform.adminToken())).create();
            System.out.println(posts == 0 ? "The sample blogs are there already" : "Added " + posts + " sample blogs");
        }
        if (names.isEmpty()) {
            printAddresses(platform);
        }
        return 0;
    }

    private static void shrink(Platform platform, String module, @Nullable Integer count) {
        if (count != null) {
            platform.members(module).stream().skip(count).forEach(member -> {
                System.out.println("Stopping " + member);
                platform.remove(member);
            });
        }
    }

    private static void printAddresses(Platform platform) {
        System.out.printf("%nThumbs is up at %s%n", platform.url());
        System.out.printf("  Nacos console  %s (nacos, %s)%n", platform.nacosConsoleUrl(), Secret.NACOS.variable());
        System.out.printf(
                "  XXL-Job admin  %s%n",
                platform.xxlAdminUrl()
                        .map(url -> url + " (admin, " + Secret.XXL_PASSWORD.variable() + ")")
                        .orElse("none, so the executor's own timer runs the jobs. For the admin, set"
                                + " THUMBS_XXL_ADMIN_JAR and THUMBS_XXL_ADMIN_SCHEMA"));
        System.out.printf("  Passwords      %s%n", platform.home().resolve("env"));
        System.out.printf("  Settings       %s%n", platform.home().resolve("settings.yml"));
    }
}
