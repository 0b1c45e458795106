package dev.thumbs.deploy.platform;

import dev.thumbs.deploy.api.Http;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/** A Spring Boot jar. Its settings travel in the environment, which other users can't read. */
abstract class SpringProcess extends Member {

    /** For processes off the hot path: quick to start, and small. */
    static final List<String> FRUGAL = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms64m", "-Xmn32m");

    SpringProcess(Platform platform, String name, String module, List<Integer> ports) {
        super(platform, name, module, ports);
    }

    static URI url(int port, String path) {
        return URI.create("http://" + Ports.address(port) + path);
    }

    abstract List<String> jvmOptions();

    abstract Map<String, String> ownProperties();

    Path jar() {
        return Installation.find().jar(module());
    }

    /** The arguments that run the unpacked jar. */
    List<String> launch(Path unpacked) throws IOException {
        return List.of("-jar", unpacked.toString());
    }

    final Map<String, String> properties() {
        Map<String, String> properties = managedProperties();
        properties.putAll(platform.options().propertiesOf(this));
        return properties;
    }

    /** The addresses and secrets that make this process a part of its platform. */
    final Map<String, String> managedProperties() {
        Map<String, String> properties = new TreeMap<>(ownProperties());
        properties.put("server.address", Ports.HOST);
        properties.put("logging.file.name", logFile().toString());
        properties.put("logging.threshold.console", "OFF");
        properties.put("spring.main.banner-mode", "off");
        return properties;
    }

    @Override
    ProcessBuilder prepare() throws IOException {
        Path temporary = dataDirectory().resolve("tmp");
        FileUtils.deleteDirectory(temporary.toFile());
        List<String> command = new ArrayList<>(List.of(
                Installation.java(),
                "-Djava.io.tmpdir=" + Files.createDirectories(temporary),
                // Nacos and Sentinel clients keep logs and snapshots under the user's home.
                "-Duser.home=" + dataDirectory(),
                "-Dfile.encoding=UTF-8",
                "-Djava.net.preferIPv4Stack=true",
                "-XX:+ExitOnOutOfMemoryError"));
        command.addAll(jvmOptions());
        command.addAll(platform.options().jvmOptionsOf(this));
        command.addAll(launch(unpack()));
        ProcessBuilder program = new ProcessBuilder(command);
        program.environment().put("SPRING_APPLICATION_JSON", Http.JSON.writeValueAsString(properties()));
        return program;
    }

    /** An unpacked copy starts a quarter sooner than the nested jar, and a rebuild leaves it alone. */
    private Path unpack() throws IOException {
        Path jar = jar().toAbsolutePath();
        if (!Files.isRegularFile(jar)) {
            throw new PlatformException("can't start " + name() + ": there is no " + jar);
        }
        Path folder = dataDirectory().resolve("app");
        String source = "from-" + Files.size(jar) + "-" + jar.toFile().lastModified();
        if (!Files.exists(folder.resolve(source))) {
            Drafts.create(folder, draft -> {
                List<String> command = new ArrayList<>(List.of(Installation.java(), "-Djarmode=tools"));
                command.addAll(FRUGAL);
                command.addAll(List.of("-jar", jar.toString(), "extract", "--destination", draft.toString()));
                command.addAll(List.of("--application-filename", module() + ".jar"));
                Programs.run(new ProcessBuilder(command));
                Files.createFile(draft.resolve(source));
            });
        }
        return folder.resolve(module() + ".jar");
    }
}
