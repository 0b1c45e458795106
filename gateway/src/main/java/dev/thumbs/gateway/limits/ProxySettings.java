package dev.thumbs.gateway.limits;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The proxies and load balancers in front of the gateway.
 *
 * @param trusted their addresses or CIDR ranges. Nobody else's {@code X-Forwarded-For} is believed
 */
@ConfigurationProperties("thumbs.proxies")
record ProxySettings(@DefaultValue List<String> trusted) {}
