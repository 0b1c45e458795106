package dev.thumbs.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tells whoever edits the sync's transaction that a mutant needs the same edit, without the slow suite. */
class MutantTest {

    @ParameterizedTest
    @EnumSource(Mutant.class)
    void stillFitsTheSource(Mutant mutant) throws Exception {
        assertThat(mutant.compile()).isDirectoryRecursivelyContaining("glob:**/Apply.class");
    }
}
