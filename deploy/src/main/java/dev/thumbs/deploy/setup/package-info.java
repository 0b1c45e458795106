@NullMarked
package dev.thumbs.deploy.setup;

import org.jspecify.annotations.NullMarked;
