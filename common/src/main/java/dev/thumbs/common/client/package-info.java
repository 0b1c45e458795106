@NullMarked
package dev.thumbs.common.client;

import org.jspecify.annotations.NullMarked;
