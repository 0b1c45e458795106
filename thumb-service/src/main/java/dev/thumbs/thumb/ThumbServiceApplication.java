package dev.thumbs.thumb;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Answers thumbs, unthumbs and state reads from Redis. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class ThumbServiceApplication {

    public static void main(String[] args) {
        SpringApplication.run(ThumbServiceApplication.class, args);
    }
}
