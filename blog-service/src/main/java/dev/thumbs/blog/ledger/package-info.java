@NullMarked
package dev.thumbs.blog.ledger;

import org.jspecify.annotations.NullMarked;
