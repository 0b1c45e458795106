package dev.thumbs.executor.jobs;

import dev.thumbs.common.api.Internal;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.discovery.DiscoveryClient;
import org.springframework.cloud.client.serviceregistry.Registration;
import org.springframework.stereotype.Component;

/** Gives this executor the shard that XXL-Job would: its place among the executors' sorted addresses. */
@Component
public class Peers {

    private static final Logger LOG = LoggerFactory.getLogger(Peers.class);

    private final DiscoveryClient discovery;
    private final Registration self;

    public Peers(DiscoveryClient discovery, Registration self) {
        this.discovery = discovery;
        this.self = self;
    }

    public record Shard(int index, int total) {
        static final Shard ALL = new Shard(0, 1);

        public boolean has(int partition) {
            return partition % total == index;
        }
    }

    /** An executor that doesn't know its place takes everything: jobs are safe to run twice, but not to skip. */
    public Shard shard() {
        try {
            List<String> addresses = discovery.getInstances(Internal.JOB_EXECUTOR).stream()
                    .map(Peers::address)
                    .sorted()
                    .toList();
            int index = addresses.indexOf(address(self));
            return index < 0 ? Shard.ALL : new Shard(index, addresses.size());
        } catch (RuntimeException e) {
            LOG.warn("Taking all shards, as Nacos can't list the executors: {}", e.toString());
            return Shard.ALL;
        }
    }

    private static String address(ServiceInstance instance) {
        return instance.getHost() + ":" + instance.getPort();
    }
}
