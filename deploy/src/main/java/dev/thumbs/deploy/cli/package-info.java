@NullMarked
package dev.thumbs.deploy.cli;

import org.jspecify.annotations.NullMarked;
