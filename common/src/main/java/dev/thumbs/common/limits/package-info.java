/** The gateway's live configs. They are read here so that {@code ./thumbs config} refuses what the gateway would. */
@NullMarked
package dev.thumbs.common.limits;

import org.jspecify.annotations.NullMarked;
