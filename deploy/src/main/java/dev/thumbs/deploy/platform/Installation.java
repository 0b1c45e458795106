package dev.thumbs.deploy.platform;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the jars are: a checkout, or an unpacked release. */
public record Installation(Path root) {

    /** The {@code thumbs} script names its own folder; without it, the checkout around the working directory. */
    public static Installation find() {
        Path start = Path.of(System.getProperty("thumbs.root", "")).toAbsolutePath();
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("thumbs"))) {
                return new Installation(folder);
            }
        }
        throw new PlatformException(start + " is not inside a Thumbs checkout or release");
    }

    /** The launcher of the JDK that runs this program. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public boolean isCheckout() {
        return Files.exists(root.resolve("pom.xml"));
    }

    /** A module's folder in a checkout, from the root. */
    public static String folder(String module) {
        return module.equals("nacos") ? "deploy/nacos" : module;
    }

    public Path jar(String module) {
        return root.resolve(isCheckout() ? folder(module) + "/target" : "lib").resolve(module + "-boot.jar");
    }
}
