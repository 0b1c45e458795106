@NullMarked
package dev.thumbs.thumb.bulk;

import org.jspecify.annotations.NullMarked;
