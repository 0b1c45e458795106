package dev.thumbs.common.client;

import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** The beans of one service's load balancer context. As Spring Cloud asks, this is no {@code @Configuration}. */
public class LoadBalancerConfiguration {

    /** Without a cache, as the load balancer polls it in the background. */
    @Bean
    ServiceInstanceListSupplier instances(ConfigurableApplicationContext context) {
        return ServiceInstanceListSupplier.builder()
                .withBlockingDiscoveryClient()
                .build(context);
    }

    @Bean
    LeastBusyLoadBalancer loadBalancer(ServiceInstanceListSupplier instances, Connections connections) {
        return new LeastBusyLoadBalancer(instances, connections::probe);
    }
}
