package dev.thumbs.gateway;

import java.nio.file.Path;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import reactor.netty.ReactorNetty;

/** Starts the gateway. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class GatewayApplication {

    public static void main(String[] args) {
        // Reactor Netty starts at least four event loops. More loops than cores only adds context switches.
        String cores = Integer.toString(Runtime.getRuntime().availableProcessors());
        System.getProperties().putIfAbsent(ReactorNetty.IO_WORKER_COUNT, cores);
        // Sentinel would keep its files in the home folder, which a container may not have.
        String files = Path.of(System.getProperty("java.io.tmpdir"), "sentinel").toString();
        System.getProperties().putIfAbsent("csp.sentinel.log.dir", files);
        System.getProperties().putIfAbsent("EAGLEEYE.LOG.PATH", files);
        SpringApplication.run(GatewayApplication.class, args);
    }
}
