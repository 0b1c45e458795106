@NullMarked
package dev.thumbs.common.api;

import org.jspecify.annotations.NullMarked;
