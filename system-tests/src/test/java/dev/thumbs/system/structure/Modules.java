package dev.thumbs.system.structure;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The services' compiled classes, read from their folders, as not all of them can share a class path. */
final class Modules {

    static final List<String> SERVICES = List.of("gateway", "thumb-service", "blog-service", "job-executor");
    static final List<Path> FOLDERS = Stream.concat(SERVICES.stream(), Stream.of("common"))
            .map(module -> Path.of("..", module, "target", "classes"))
            .toList();
    static final JavaClasses CLASSES = read();

    private Modules() {}

    private static JavaClasses read() {
        assertThat(FOLDERS).allSatisfy(folder -> assertThat(folder).isDirectoryRecursivelyContaining("glob:**.class"));
        // Names are all that the rules need of a library's classes.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter().importPaths(FOLDERS);
    }
}
