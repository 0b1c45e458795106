package dev.thumbs.common.client;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.service.ServiceSettings;
import io.micrometer.observation.ObservationRegistry;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClient;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.web.reactive.function.client.WebClient;

/** Calls to the platform's services. A site's own {@code lb://} addresses keep Spring Cloud LoadBalancer's defaults. */
@AutoConfiguration
@ConditionalOnClass(name = "org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory")
@LoadBalancerClients({
    @LoadBalancerClient(name = Internal.THUMB_SERVICE, configuration = LoadBalancerConfiguration.class),
    @LoadBalancerClient(name = Internal.BLOG_SERVICE, configuration = LoadBalancerConfiguration.class),
    @LoadBalancerClient(name = Internal.JOB_EXECUTOR, configuration = LoadBalancerConfiguration.class)
})
public class ClientConfiguration {

    @Bean
    Connections serviceConnections() {
        return new Connections();
    }

    @Bean
    ServiceClients serviceClients(
            Connections connections,
            LoadBalancerClientFactory loadBalancers,
            ObjectProvider<ObservationRegistry> observations,
            ServiceSettings settings,
            Clock clock) {
        WebClient.Builder http = connections.webClient();
        observations.ifAvailable(http::observationRegistry);
        return new ServiceClients(
                http, name -> (LeastBusyLoadBalancer) loadBalancers.getInstance(name), settings.secret(), clock);
    }

    @Bean
    @Lazy
    Ledger ledger(ServiceClients clients) {
        return clients.create(Ledger.class);
    }

    @Bean
    @Lazy
    DropLedger dropLedger(ServiceClients clients) {
        return clients.create(DropLedger.class);
    }
}
