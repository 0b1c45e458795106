package dev.thumbs.system.jobs;

import dev.thumbs.common.model.Partitions;
import dev.thumbs.common.redis.Keys;
import dev.thumbs.system.harness.Reply;
import dev.thumbs.system.harness.SystemTest;

abstract class JobTest extends SystemTest {

    static final Keys KEYS = new Keys("thumbs:", new Partitions(Partitions.DEFAULT));

    Reply run(String job, String param) {
        return site.admin().post("/api/admin/jobs/" + job + "?param=" + param, null);
    }

    String result(String job, String param) {
        return run(job, param).expect(200).json().get("result").asString();
    }
}
