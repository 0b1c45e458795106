package dev.thumbs.common.client;

import dev.thumbs.common.service.ServiceSettings;
import java.time.Clock;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.client.discovery.DiscoveryClient;
import org.springframework.context.annotation.Bean;

/** Calls to other services, for the two modules that work on Redis. */
@AutoConfiguration
@ConditionalOnClass(name = "org.redisson.Redisson")
public class ClientConfiguration {

    @Bean
    ServiceClients serviceClients(DiscoveryClient discovery, ServiceSettings settings, Clock clock) {
        return new ServiceClients(discovery, settings.secret(), clock);
    }

    @Bean
    Ledger ledger(ServiceClients clients) {
        return new Ledger(clients);
    }
}
