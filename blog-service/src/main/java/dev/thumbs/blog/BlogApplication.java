package dev.thumbs.blog;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Blogs, accounts, thumb rows and counts: the only user of MySQL. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@EnableScheduling
public final class BlogApplication {

    private BlogApplication() {}

    public static void main(String[] args) {
        SpringApplication.run(BlogApplication.class, args);
    }
}
