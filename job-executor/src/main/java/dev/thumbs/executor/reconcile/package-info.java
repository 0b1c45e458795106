@NullMarked
package dev.thumbs.executor.reconcile;

import org.jspecify.annotations.NullMarked;
