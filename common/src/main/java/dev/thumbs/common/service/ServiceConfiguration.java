package dev.thumbs.common.service;

import com.alibaba.cloud.nacos.NacosDiscoveryProperties;
import com.alibaba.nacos.api.NacosFactory;
import com.alibaba.nacos.api.exception.NacosException;
import dev.thumbs.common.model.Partitions;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Beans that every service has. */
@AutoConfiguration
@EnableConfigurationProperties(ServiceSettings.class)
public class ServiceConfiguration {

    /** A post-processor runs before any bean can call Nacos. */
    @Bean
    static BeanFactoryPostProcessor nacosRequestFilter() {
        return beans -> NacosRequestFilter.install();
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    Partitions partitions(@Value("${thumbs.partitions:" + Partitions.DEFAULT + "}") int count) {
        return new Partitions(count);
    }

    @Bean
    @Lazy
    LiveConfig liveConfig(NacosDiscoveryProperties nacos) throws NacosException {
        return new LiveConfig(NacosFactory.createConfigService(nacos.getNacosProperties()), nacos.getGroup());
    }
}
