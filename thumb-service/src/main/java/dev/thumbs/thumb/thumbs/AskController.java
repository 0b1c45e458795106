package dev.thumbs.thumb.thumbs;

import dev.thumbs.common.api.Answer;
import dev.thumbs.common.api.AskBatch;
import dev.thumbs.common.api.Internal;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AskController {

    private final Thumbs thumbs;

    AskController(Thumbs thumbs) {
        this.thumbs = thumbs;
    }

    @PostMapping(Internal.ASKS)
    List<Answer> answer(@RequestBody AskBatch batch) {
        return thumbs.answer(batch);
    }
}
