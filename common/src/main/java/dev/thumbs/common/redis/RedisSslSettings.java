package dev.thumbs.common.redis;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Certificates for Redis.
 *
 * @param bundle the name of a Spring SSL bundle with the authority to trust and the client's certificate. It turns TLS on
 */
@ConfigurationProperties("thumbs.redis.ssl")
record RedisSslSettings(@Nullable String bundle) {}
