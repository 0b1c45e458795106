package dev.thumbs.blog.site;

import dev.thumbs.common.model.Problem;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Switches for a site that has its own users and posts.
 *
 * @param accounts whether users may sign up, sign in and erase themselves
 * @param publicPosting whether users may write and edit blogs; admins always may
 * @param publicLikers whether anyone may list who thumbed a blog; admins always may
 */
@ConfigurationProperties("thumbs.site")
public record SiteSettings(
        @DefaultValue("true") boolean accounts,
        @DefaultValue("true") boolean publicPosting,
        @DefaultValue("true") boolean publicLikers) {

    public void requireAccounts() {
        if (!accounts) {
            throw new Problem(403, "accounts_off", "This site has its own login.");
        }
    }
}
