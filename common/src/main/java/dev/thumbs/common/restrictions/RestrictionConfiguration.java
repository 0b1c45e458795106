package dev.thumbs.common.restrictions;

import dev.thumbs.common.client.ServiceClients;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Import this to follow the restrictions. */
@Configuration(proxyBeanMethods = false)
public class RestrictionConfiguration {

    @Bean
    RestrictionApi restrictionApi(ServiceClients clients) {
        return clients.create(RestrictionApi.class);
    }

    /** Its name makes it the health component {@code restrictions}. */
    @Bean
    RestrictionFollower restrictionsHealthIndicator(RestrictionApi api) {
        return new RestrictionFollower(api);
    }
}
