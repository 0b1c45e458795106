@NullMarked
package dev.thumbs.deploy.xxljob;

import org.jspecify.annotations.NullMarked;
