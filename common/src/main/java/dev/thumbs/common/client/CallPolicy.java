package dev.thumbs.common.client;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a method of an {@code @HttpExchange} interface is called. On the interface, it is the methods' default. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface CallPolicy {

    /** For the whole call, whichever instances it tries. */
    long timeoutMillis();

    /** Whether a request that may have arrived can be sent once more. Never true for a user's write. */
    boolean repeatable() default false;
}
