/** The import and export commands: CSV on one side, the admin API on the other. */
@NullMarked
package dev.thumbs.deploy.transfer;

import org.jspecify.annotations.NullMarked;
