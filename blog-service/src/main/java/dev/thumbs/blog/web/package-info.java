@NullMarked
package dev.thumbs.blog.web;

import org.jspecify.annotations.NullMarked;
