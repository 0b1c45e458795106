package dev.thumbs.system.harness;

import org.awaitility.core.ConditionFactory;

/** The base of tests that run on the shared platform. */
public abstract class SystemTest {

    protected final Site site = Site.shared();

    protected static ConditionFactory await() {
        return Site.await();
    }
}
