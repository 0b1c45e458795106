@NullMarked
package dev.thumbs.deploy.platform;

import org.jspecify.annotations.NullMarked;
