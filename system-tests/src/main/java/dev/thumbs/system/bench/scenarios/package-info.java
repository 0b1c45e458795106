/** What is measured. */
@NullMarked
package dev.thumbs.system.bench.scenarios;

import org.jspecify.annotations.NullMarked;
