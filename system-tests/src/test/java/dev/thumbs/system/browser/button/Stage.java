package dev.thumbs.system.browser.button;

import dev.thumbs.system.browser.Browser;
import dev.thumbs.system.browser.Screen;
import dev.thumbs.system.gateway.Nginx;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.openqa.selenium.Dimension;

/** A browser, a host site, and the link from the browser to a gateway that allows that site. */
final class Stage {

    enum Engine {
        CHROMIUM,
        FIREFOX
    }

    enum Conditions {
        /** A desktop with a mouse, over plain HTTP. */
        EASY,
        /** 320 px, by keyboard alone, on a slow link, over HTTPS behind nginx. */
        HARD
    }

    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    final Engine engine;
    final Conditions conditions;
    Browser browser;
    Link link;
    OtherSite host;
    String hostUrl;
    String gatewayUrl;

    Stage(Engine engine, Conditions conditions) {
        this.engine = engine;
        this.conditions = conditions;
    }

    void start(Path folder) throws IOException {
        Site site = Site.shared();
        boolean hard = conditions == Conditions.HARD;
        link = keep(new Link(site.url(), Duration.ofMillis(hard ? 300 : 0)));
        gatewayUrl = publish("127.0.0.1", link.port(), 16, folder);
        host = keep(new OtherSite(gatewayUrl));
        hostUrl = publish("localhost", host.port(), 17, folder);
        keep(site.restartWith("gateway", Map.of("thumbs.cors.origins", hostUrl)));
        browser =
                keep(engine == Engine.FIREFOX ? new Browser(Firefox.start(folder.resolve("firefox"))) : new Browser());
        if (hard) {
            browser.useKeyboardOnly();
        }
    }

    /** Gives the current window the screen's size. */
    void fitWindow() {
        boolean hard = conditions == Conditions.HARD;
        if (engine == Engine.FIREFOX) {
            browser.driver().manage().window().setSize(hard ? new Dimension(320, 568) : new Dimension(1280, 800));
        } else {
            browser.use(hard ? Screen.PHONE : Screen.DESKTOP);
        }
    }

    void stop() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    private String publish(String name, int port, int sparePort, Path folder) throws IOException {
        if (conditions == Conditions.EASY) {
            return "http://" + name + ":" + port;
        }
        Path home = Files.createDirectory(folder.resolve(name));
        Nginx nginx = keep(Nginx.startHttps(home, Site.shared().platform().sparePort(sparePort), port));
        return "https://" + name + ":" + nginx.port();
    }

    private <T extends AutoCloseable> T keep(T part) {
        started.push(part);
        return part;
    }
}
