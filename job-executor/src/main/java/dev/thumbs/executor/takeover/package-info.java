/**
 * Keeps every recurring job running when its scheduler doesn't: XXL-Job admin sends nothing while it is down, and
 * sends a dead executor its shard for up to two minutes. Each run holds a lease in Redis on its partitions, and any
 * executor runs the job for partitions whose lease has lapsed. Leases only save work: jobs are safe to run twice.
 */
@NullMarked
package dev.thumbs.executor.takeover;

import org.jspecify.annotations.NullMarked;
