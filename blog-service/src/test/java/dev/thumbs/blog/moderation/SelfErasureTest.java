package dev.thumbs.blog.moderation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.thumbs.blog.site.SiteSettings;
import dev.thumbs.common.model.Caller;
import dev.thumbs.common.model.Problem;
import org.junit.jupiter.api.Test;

class SelfErasureTest {

    @Test
    void aUserOfASitesOwnLoginIsRefusedBeforeAnythingIsErased() {
        ModerationController routes = new ModerationController(null, new SiteSettings(false, true, true));

        assertThatExceptionOfType(Problem.class)
                .isThrownBy(() -> routes.eraseMe(new Caller(7, false)))
                .satisfies(refusal -> assertThat(refusal.code()).isEqualTo("accounts_off"));
    }
}
