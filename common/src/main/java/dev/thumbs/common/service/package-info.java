@NullMarked
package dev.thumbs.common.service;

import org.jspecify.annotations.NullMarked;
