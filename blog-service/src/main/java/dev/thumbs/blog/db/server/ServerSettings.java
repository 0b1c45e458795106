package dev.thumbs.blog.db.server;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What is asked of the MySQL server.
 *
 * @param waiveFlushing accepts a server that does not flush each commit to disk, and so may lose thumbs in a crash
 */
@ConfigurationProperties("thumbs.mysql")
public record ServerSettings(@DefaultValue("false") boolean waiveFlushing) {}
