@NullMarked
package dev.thumbs.common.model;

import org.jspecify.annotations.NullMarked;
