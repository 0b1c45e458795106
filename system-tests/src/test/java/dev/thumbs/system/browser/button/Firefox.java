package dev.thumbs.system.browser.button;

import dev.thumbs.deploy.platform.Programs;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Firefox with an empty profile, which can reach nothing but loopback. */
final class Firefox extends RemoteWebDriver {

    /** Marionette adds its own, which turn off updates, telemetry and the like. */
    private static final String PREFERENCES = """
            user_pref("marionette.port", 0);
            user_pref("intl.accept_languages", "en-US, en");
            user_pref("network.dns.disabled", true);
            user_pref("network.trr.mode", 5);
            user_pref("network.proxy.type", 0);
            user_pref("network.captive-portal-service.enabled", false);
            user_pref("network.connectivity-service.enabled", false);
            user_pref("dom.push.connection.enabled", false);
            user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
            user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
            """;

    /** Lets a window be as narrow as a phone. */
    private static final String WINDOW_STYLE = ":root { min-width: 0 !important } #navigator-toolbox { display: none }";

    private final Process process;

    private Firefox(Process process, int port) throws IOException {
        super(new Marionette(port), new ImmutableCapabilities());
        this.process = process;
    }

    static Firefox start(Path profile) throws IOException {
        Path program = Programs.find(List.of("firefox-esr", "firefox"), null)
                .orElseThrow(() -> new IOException("Firefox is not installed. On Debian: apt-get install firefox-esr"));
        Files.writeString(Files.createDirectories(profile.resolve("chrome")).resolve("userChrome.css"), WINDOW_STYLE);
        Files.writeString(profile.resolve("user.js"), PREFERENCES);
        ProcessBuilder command = new ProcessBuilder(
                        program.toString(),
                        "--headless",
                        "--marionette",
                        "--no-remote",
                        "--profile",
                        profile.toString())
                .redirectErrorStream(true)
                .redirectOutput(profile.resolve("firefox.log").toFile());
        command.environment().put("HOME", profile.toString());
        command.environment().put("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1");
        Process process = command.start();
        try {
            String port = Site.await()
                    .ignoreException(NoSuchFileException.class)
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> Files.readString(profile.resolve("MarionetteActivePort")), text -> !text.isBlank());
            return new Firefox(process, Integer.parseInt(port.strip()));
        } catch (IOException | RuntimeException failure) {
            process.destroy();
            throw failure;
        }
    }

    @Override
    public void quit() {
        try {
            super.quit();
        } finally {
            if (process != null) { // Selenium also quits a session that it could not start.
                List<ProcessHandle> children = process.descendants().toList();
                process.destroy();
                process.onExit().join();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }
}
