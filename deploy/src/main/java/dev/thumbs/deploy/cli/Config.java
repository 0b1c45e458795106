package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.api.Http;
import dev.thumbs.deploy.api.NacosConfigs;
import dev.thumbs.deploy.platform.PlatformException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;

@Command(
        name = "config",
        description = "Reads or publishes a live setting in the local Nacos.",
        footer = {
            "",
            "  thumbs config thumbs-sync.properties paused=true",
            "  thumbs config thumbs-limits.json '{\"userWritesPerSecond\": 5}'"
        })
final class Config implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "DATA_ID", description = "thumbs-limits.json or thumbs-sync.properties.")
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
        NacosConfigs configs = Local.platform().configs();
        if (remove) {
            configs.remove(dataId);
        } else if (content == null) {
            System.out.println(configs.read(dataId)
                    .orElseThrow(() -> new PlatformException(dataId + " is not set, so the defaults apply")));
        } else {
            String text = content.equals("-") ? new String(System.in.readAllBytes(), StandardCharsets.UTF_8) : content;
            configs.publish(dataId, dataId.endsWith(".json") ? requireJson(text) : text);
        }
        return 0;
    }

    private String requireJson(String text) {
        try {
            Http.JSON.readTree(text);
            return text;
        } catch (JacksonException e) {
            throw new PlatformException(dataId + " must be JSON: " + e.getOriginalMessage(), e);
        }
    }
}
