package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.Installation;
import dev.thumbs.deploy.platform.Member;
import dev.thumbs.deploy.platform.Platform;
import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.setup.Build;
import dev.thumbs.deploy.setup.SystemPackage;
import java.nio.file.Path;
import java.util.List;

/** The platform that the environment points at. */
final class Local {

    private Local() {}

    static Path home() {
        return Path.of(PlatformOptions.variable("THUMBS_HOME").orElse(".thumbs"));
    }

    static Platform platform() {
        return Platform.open(home());
    }

    static PlatformOptions options() {
        return PlatformOptions.lastUsed(
                home(), PlatformOptions.variable("THUMBS_PORT").map(Local::port).orElse(null));
    }

    /** The processes and modules of these names, or all if there are none. */
    static List<Member> select(Platform platform, List<String> names) {
        List<Member> named = names.stream()
                .flatMap(name -> (platform.members(name).isEmpty()
                                ? List.of(platform.member(name))
                                : platform.members(name))
                        .stream())
                .toList();
        return platform.members().stream()
                .filter(member -> names.isEmpty() || named.contains(member))
                .toList();
    }

    /** Makes sure that the programs of these processes are there, and up to date. */
    static void installAndBuild(Platform platform, List<Member> toStart) {
        SystemPackage.install(
                List.of(SystemPackage.REDIS, SystemPackage.MARIADB),
                platform.options().serverBinaries(),
                System.out::println);
        new Build(Installation.find(), System.out::println)
                .jars(toStart.stream().map(Member::module).toList());
    }

    private static int port(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new PlatformException("THUMBS_PORT must be a number, not " + text, e);
        }
    }
}
