package dev.thumbs.executor.drops;

import dev.thumbs.common.drops.Stocks;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import(Stocks.class)
class DropsConfiguration {}
