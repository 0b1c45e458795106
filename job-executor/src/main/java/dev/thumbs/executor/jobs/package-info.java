@NullMarked
package dev.thumbs.executor.jobs;

import org.jspecify.annotations.NullMarked;
