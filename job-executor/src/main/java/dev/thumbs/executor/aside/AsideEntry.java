package dev.thumbs.executor.aside;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.thumbs.common.redis.BucketEntry;
import java.util.Optional;
import org.springframework.util.DigestUtils;

/**
 * A bucket entry that the sync could not read, exactly as it was found.
 *
 * @param id names it in a URL, which the member itself may be too long or too strange for
 * @param member one character for each byte
 */
record AsideEntry(String id, int partition, String member, String score) {

    private static final String SOME_MEMBER = "1:1";
    private static final String SOME_SCORE = "1000000";

    static AsideEntry of(int partition, String member, String score) {
        String digest = DigestUtils.md5DigestAsHex(member.getBytes(ISO_8859_1));
        return new AsideEntry(partition + "-" + digest, partition, member, score);
    }

    /** Has the user and the blog, if the member is the half that can be read. */
    Optional<BucketEntry> readMember() {
        return BucketEntry.parse(member, SOME_SCORE);
    }

    /** Has the state and the time, if the score is the half that can be read. */
    Optional<BucketEntry> readScore() {
        return BucketEntry.parse(SOME_MEMBER, score);
    }
}
