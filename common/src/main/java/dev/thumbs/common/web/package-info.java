@NullMarked
package dev.thumbs.common.web;

import org.jspecify.annotations.NullMarked;
