package dev.thumbs.gateway;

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
        SpringApplication.run(GatewayApplication.class, args);
    }
}
