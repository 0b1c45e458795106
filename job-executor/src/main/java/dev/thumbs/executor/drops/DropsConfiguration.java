package dev.thumbs.executor.drops;

import dev.thumbs.common.drops.DropLedger;
import dev.thumbs.common.drops.Stocks;
import dev.thumbs.executor.jobs.Blogs;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import(Stocks.class)
class DropsConfiguration {

    @Bean
    DropLedger dropLedger(Blogs blogs) {
        return new DropLedger(blogs.client());
    }
}
