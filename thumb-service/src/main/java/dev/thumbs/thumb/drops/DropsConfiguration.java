package dev.thumbs.thumb.drops;

import dev.thumbs.common.api.Internal;
import dev.thumbs.common.client.ServiceClients;
import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import(Stocks.class)
class DropsConfiguration {

    @Bean
    DropLedger dropLedger(ServiceClients clients) {
        return new DropLedger(clients.of(Internal.BLOG_SERVICE, Duration.ofMillis(1500)));
    }
}
