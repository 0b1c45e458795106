package dev.thumbs.deploy.setup;

import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The programs that come from the system's package manager. */
public enum SystemPackage {
    REDIS(Programs.REDIS, "redis-server", "redis"),
    MARIADB(Programs.MYSQL, "mariadb-server", "mariadb"),
    CHROMIUM(List.of("chromium", "chromium-browser", "google-chrome"), "chromium", "chromium"),
    CHROMEDRIVER(List.of("chromedriver"), "chromium-driver", "chromedriver"),
    FAKETIME(List.of("faketime"), "faketime", "libfaketime"),
    FIREFOX(List.of("firefox-esr", "firefox"), "firefox-esr", "firefox"),
    OPENSSL(List.of("openssl"), "openssl", "openssl"),
    NGINX(List.of("nginx"), "nginx", "nginx"),
    NPM(List.of("npm"), "npm", "node"),
    PROMETHEUS(List.of("prometheus"), "prometheus", "prometheus"),
    WRK(List.of("wrk"), "wrk", "wrk");

    @SuppressWarnings("ImmutableEnumChecker") // Always a List.of.
    private final List<String> programs;

    private final String debian;
    private final String homebrew;

    SystemPackage(List<String> programs, String debian, String homebrew) {
        this.programs = programs;
        this.debian = debian;
        this.homebrew = homebrew;
    }

    /** Installs those of {@code needed} whose program can't be found. */
    public static void install(List<SystemPackage> needed, Consumer<String> progress) {
        install(
                needed,
                PlatformOptions.variable("THUMBS_SERVER_BIN").map(Path::of).orElse(null),
                progress);
    }

    /** The same, with a folder that is searched first. */
    public static void install(List<SystemPackage> needed, @Nullable Path first, Consumer<String> progress) {
        List<SystemPackage> missing =
                needed.stream().filter(each -> each.isMissing(first)).toList();
        if (missing.isEmpty()) {
            return;
        }
        String debianNames = names(missing, each -> each.debian);
        String script;
        if (Programs.find("apt-get").isPresent()) {
            String apt = "DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 ";
            // One unreachable source fails the update, though the others may have all that is needed.
            script = apt + "update; " + apt + "install -y --no-install-recommends " + debianNames;
        } else if (Programs.find("brew").isPresent()) {
            script = "brew install " + names(missing, each -> each.homebrew);
        } else {
            throw new PlatformException("please install " + debianNames + ", or this system's packages of them");
        }
        List<String> command = new ArrayList<>(List.of("sh", "-c", script));
        if (!Programs.runAsRoot() && !script.startsWith("brew")) {
            Path sudo = Programs.find("sudo")
                    .orElseThrow(() -> new PlatformException("please run as root: apt-get install " + debianNames));
            command.add(0, sudo.toString());
        }
        progress.accept("Installing " + debianNames);
        if (Programs.runAttached(new ProcessBuilder(command)) != 0
                || missing.stream().anyMatch(each -> each.isMissing(first))) {
            throw new PlatformException("could not install " + debianNames);
        }
    }

    private boolean isMissing(@Nullable Path first) {
        return Programs.find(programs, first).isEmpty();
    }

    private static String names(List<SystemPackage> packages, Function<SystemPackage, String> name) {
        return packages.stream().map(name).collect(Collectors.joining(" "));
    }
}
