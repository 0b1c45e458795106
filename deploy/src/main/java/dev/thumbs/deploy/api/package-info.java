@NullMarked
package dev.thumbs.deploy.api;

import org.jspecify.annotations.NullMarked;
