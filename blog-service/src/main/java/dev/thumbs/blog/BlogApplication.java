package dev.thumbs.blog;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Blogs, accounts, thumb rows and counts: the only user of MySQL. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public final class BlogApplication {

    private BlogApplication() {}

    public static void main(String[] args) {
        SpringApplication.run(BlogApplication.class, args);
    }
}
