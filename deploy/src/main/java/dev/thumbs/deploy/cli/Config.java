package dev.thumbs.deploy.cli;

import dev.thumbs.common.api.SyncConfig;
import dev.thumbs.common.limits.GatewayConfigs;
import dev.thumbs.deploy.api.NacosConfigs;
import dev.thumbs.deploy.platform.PlatformException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "config",
        description = "Reads, or checks and publishes, a live setting in the local Nacos.",
        footer = {
            "",
            "  thumbs config thumbs-sync.properties paused=true",
            "  thumbs config thumbs-limits.json '{\"userWritesPerSecond\": 5}'"
        })
final class Config implements Callable<Integer> {

    private static final List<String> DATA_IDS = Stream.concat(
                    Stream.of(SyncConfig.DATA_ID), GatewayConfigs.DATA_IDS.stream())
            .sorted()
            .toList();

    @Parameters(
            index = "0",
            paramLabel = "DATA_ID",
            description = "thumbs-sync.properties, thumbs-limits.json, or a file of Sentinel rules.")
    private String dataId = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CONTENT",
            description = "Replaces the content; - reads standard input.")
    private @Nullable String content;

    @Option(names = "--remove", description = "Removes the setting, so that the defaults apply.")
    private boolean remove;

    @Override
    public Integer call() throws IOException {
        if (remove && content != null) {
            throw new PlatformException("give either CONTENT or --remove");
        }
        boolean known = DATA_IDS.contains(dataId);
        if (content != null) {
            if (!known) {
                throw unknown();
            }
            String text = checked(
                    content.equals("-") ? new String(System.in.readAllBytes(), StandardCharsets.UTF_8) : content);
            Local.platform().publishConfig(dataId, text);
            return 0;
        }
        // A config under another name, as Nacos's console can make it, may still be read and removed.
        NacosConfigs configs = Local.platform().configs();
        Optional<String> present = configs.read(dataId);
        if (!known && present.isEmpty()) {
            throw unknown();
        }
        if (remove) {
            configs.remove(dataId);
        } else {
            System.out.println(
                    present.orElseThrow(() -> new PlatformException(dataId + " is not set, so the defaults apply")));
        }
        return 0;
    }

    /** Reads the text as its service would, which only logs a mistake and goes on with the setting it had. */
    private String checked(String text) {
        if (text.isBlank()) {
            throw new PlatformException("the content is empty: --remove restores the defaults");
        }
        try {
            if (dataId.equals(SyncConfig.DATA_ID)) {
                SyncConfig.isPaused(text);
            } else {
                GatewayConfigs.check(dataId, text);
            }
            return text;
        } catch (IllegalArgumentException e) {
            throw new PlatformException(dataId + " was not changed: " + e.getMessage(), e);
        }
    }

    private PlatformException unknown() {
        return new PlatformException("no service reads " + dataId + "; they read " + String.join(", ", DATA_IDS));
    }
}
