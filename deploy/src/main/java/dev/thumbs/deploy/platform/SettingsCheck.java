package dev.thumbs.deploy.platform;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the settings that Spring would ignore without a word. A service checks the values itself as it starts. */
final class SettingsCheck {

    private static final Set<String> USUAL_HEADINGS =
            Set.of("thumbs", "spring", "server", "management", "logging", "info", "debug", "mybatis-plus");

    private SettingsCheck() {}

    /** Throws at a mistake, and reports what may be one. */
    static void run(Platform platform) {
        SettingsFile file = platform.home.settings;
        Map<String, String> written = file.read();
        SettingNames documented = SettingNames.documented();
        SettingNames managed = managed(platform);
        written.forEach((name, value) -> {
            String heading = name.split("\\.", -1)[0];
            if (managed.has(name)) {
                throw file.mistake("remove " + name + ", which `up` sets itself (see Settings in docs/commands.md)");
            }
            if (heading.equals("thumbs") && !documented.has(name) && !(value.isEmpty() && documented.hasBelow(name))) {
                throw file.mistake("there is no setting " + name + "; docs/configuration.md lists them");
            }
            if (!USUAL_HEADINGS.contains(heading)) {
                warn(platform, "Thumbs has no setting " + name + ", which " + SettingsFile.NAME + " names");
            }
        });
        Set<String> variables = platform.options().variables.inForce().keySet();
        if (!variables.isEmpty()) {
            platform.options().progress.accept("In force until changed: " + String.join(", ", variables));
        }
        for (String variable : variables) {
            boolean placeholder = written.values().stream().anyMatch(value -> value.contains("${" + variable));
            if (managed.hasVariable(variable)) {
                warn(platform, variable + " has no effect, as `up` sets that itself");
            } else if (!documented.hasVariable(variable) && !Variables.PATHS.contains(variable) && !placeholder) {
                warn(platform, "Thumbs has no setting " + variable + ". Give it an empty value to forget it");
            } else if (written.keySet().stream().anyMatch(name -> SettingNames.sets(variable, name))) {
                warn(platform, variable + " overrides " + SettingsFile.NAME + ". Give it an empty value to forget it");
            }
        }
    }

    /** The addresses and secrets. TLS is switched off for the inner services only, so the file may ask for it. */
    private static SettingNames managed(Platform platform) {
        List<String> names = platform.services().stream()
                .flatMap(service -> service.managedProperties().keySet().stream())
                .filter(name -> !name.equals(Service.TLS) && !name.equals(Service.PROFILES))
                .toList();
        return new SettingNames(names);
    }

    private static void warn(Platform platform, String text) {
        platform.options().progress.accept("Warning: " + text);
    }
}
