package dev.thumbs.deploy.cli;

import dev.thumbs.deploy.platform.PlatformException;
import dev.thumbs.deploy.platform.PlatformOptions;
import dev.thumbs.deploy.platform.Secret;
import dev.thumbs.deploy.xxljob.XxlAdmin;
import java.net.URI;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "provision",
        description = "Adds the executor group and the jobs to a site's XXL-Job admin, if they are missing.",
        footer = "%nThe password is read from THUMBS_XXL_ADMIN_PASSWORD.")
final class Provision implements Runnable {

    @Option(
            names = "--url",
            required = true,
            paramLabel = "URL",
            description = "The admin's address, with its path, usually /xxl-job-admin.")
    private URI url = URI.create("");

    @Option(names = "--user", paramLabel = "NAME", description = "An administrator. Default: ${DEFAULT-VALUE}.")
    private String user = "admin";

    @Override
    public void run() {
        String variable = Secret.XXL_PASSWORD.variable();
        String password =
                PlatformOptions.variable(variable).orElseThrow(() -> new PlatformException(variable + " is not set"));
        XxlAdmin admin = XxlAdmin.signIn(Target.requireHttp(url), user, password);
        List<String> added = admin.provision();
        System.out.println(added.isEmpty() ? "All jobs are there already" : "Added " + String.join(", ", added));
    }
}
