package dev.thumbs.common.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PartitionsTest {

    @Test
    void spreadsIdsWhoseLowBitsAreAllZero() {
        Partitions partitions = new Partitions(16);
        int[] users = new int[16];
        for (long tick = 1; tick <= 16_000; tick++) {
            users[partitions.of(tick << 22)]++;
        }
        assertThat(users).isNotEmpty().satisfies(all -> {
            for (int count : all) {
                assertThat(count).isBetween(880, 1120);
            }
        });
    }
}
