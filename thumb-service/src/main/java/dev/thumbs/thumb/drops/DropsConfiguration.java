package dev.thumbs.thumb.drops;

import dev.thumbs.common.drops.Stocks;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import(Stocks.class)
class DropsConfiguration {}
