package dev.thumbs.blog.site;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells the web page which features to offer. */
@RestController
final class SiteController {

    private final SiteSettings settings;

    SiteController(SiteSettings settings) {
        this.settings = settings;
    }

    @GetMapping("/api/site")
    SiteSettings site() {
        return settings;
    }
}
