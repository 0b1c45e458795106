package dev.thumbs.system.structure;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.thumbs.common.model.Partitions;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Parameter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.FileSystemResource;

/** Holds docs/configuration.md to the code. */
class ConfigurationTest {

    /** A default that is not in backticks, such as "none", means that the code has none. */
    private static final String SETTING = "\\| `(thumbs\\.[a-z.-]+)` \\| (?:`([^`]+)`|[^`|]+) \\|";

    @Test
    void theManualHasEverySettingWithItsDefaultAndNoOther() throws Exception {
        Map<String, String> documented = new TreeMap<>();
        rows(SETTING).forEach(row -> documented.put(row.group(1), row.group(2) == null ? "" : row.group(2)));

        assertThat(documented).containsExactlyInAnyOrderEntriesOf(defaults());
    }

    @Test
    void eachFixedLimitIsItsConstant() throws IOException {
        Map<String, String> constants = constants();

        assertThat(rows("\\| ([\\d,]+) \\w+ \\| `(\\w+\\.\\w+)` \\|"))
                .hasSameSizeAs(rows("`[A-Z]\\w+\\.[A-Z_]+`"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(constants.get(row.group(2)))
                        .as(row.group(2))
                        .isEqualTo(row.group(1).replace(",", "")));
    }

    /** Actuator has an address of its own, so Spring refuses to start a service unless it has its own port too. */
    @Test
    void eachJarHasTwoPortsOfItsOwn() throws IOException {
        List<String> ports = new ArrayList<>();
        for (String service : Modules.SERVICES) {
            Properties own = yaml(service + "/src/main/resources/application.yml");
            String server = own.getProperty("server.port");
            String management = own.getProperty("management.server.port");

            assertThat(manual()).contains("| %s | %s | %s |".formatted(service, server, management));
            ports.addAll(List.of(server, management));
        }
        assertThat(ports).doesNotHaveDuplicates();
    }

    /** A container sees only the variables that its service names. */
    @Test
    void composeHandsEachOfTheSitesSettingsToItsService() throws IOException {
        Properties compose = yaml("deploy/compose.yaml");

        assertThat(rows(SETTING + " ((?:gateway|blog-service|, )+) \\|"))
                .isNotEmpty()
                .allSatisfy(row -> {
                    String variable = row.group(1).toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
                    for (String service : row.group(3).split(", ", -1)) {
                        assertThat(compose.stringPropertyNames())
                                .contains("services." + service + ".environment." + variable);
                    }
                });
    }

    private static Map<String, String> defaults() throws IOException, ClassNotFoundException {
        Map<String, String> defaults = new TreeMap<>(Map.of("thumbs.partitions", "" + Partitions.DEFAULT));
        List<URL> folders = new ArrayList<>();
        for (Path folder : Modules.FOLDERS) {
            folders.add(folder.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(folders.toArray(URL[]::new))) {
            for (JavaClass type : Modules.CLASSES) {
                if (type.isAnnotatedWith(ConfigurationProperties.class)) {
                    addDefaults(loader.loadClass(type.getName()), defaults);
                }
            }
        }
        return defaults;
    }

    private static void addDefaults(Class<?> settings, Map<String, String> defaults) {
        String prefix = settings.getAnnotation(ConfigurationProperties.class).value();
        for (Parameter setting : settings.getDeclaredConstructors()[0].getParameters()) {
            DefaultValue value = setting.getAnnotation(DefaultValue.class);
            defaults.put(
                    prefix + "." + DataObjectPropertyName.toDashedForm(setting.getName()),
                    value == null ? "" : String.join(",", value.value()));
        }
    }

    /** Read from the class files: loading a class would take its service's libraries. */
    private static Map<String, String> constants() throws IOException {
        Map<String, String> constants = new HashMap<>();
        for (JavaClass type : Modules.CLASSES) {
            ClassVisitor fields = new ClassVisitor(SpringAsmInfo.ASM_VERSION) {
                @Override
                public FieldVisitor visitField(int access, String name, String kind, String signature, Object value) {
                    constants.put(type.getSimpleName() + "." + name, String.valueOf(value));
                    return null;
                }
            };
            try (InputStream file =
                    type.getSource().orElseThrow().getUri().toURL().openStream()) {
                new ClassReader(file).accept(fields, ClassReader.SKIP_CODE);
            }
        }
        return constants;
    }

    private static Properties yaml(String file) {
        YamlPropertiesFactoryBean yaml = new YamlPropertiesFactoryBean();
        yaml.setResources(new FileSystemResource(Path.of("..", file)));
        return yaml.getObject();
    }

    private static List<MatchResult> rows(String pattern) throws IOException {
        return Pattern.compile(pattern).matcher(manual()).results().toList();
    }

    private static String manual() throws IOException {
        return Files.readString(Path.of("../docs/configuration.md"));
    }
}
