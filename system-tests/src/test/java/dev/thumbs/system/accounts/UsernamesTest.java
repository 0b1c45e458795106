package dev.thumbs.system.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thumbs.system.harness.Site;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsernamesTest extends AccountTest {

    @ParameterizedTest(name = "{2}")
    @CsvSource({
        "ada, ada\u034F, a combining grapheme joiner",
        "ada, a\uFE0Fda, a variation selector",
        "ada, ad\u3164a, a Hangul filler",
        "ada, \u0430d\u0430, Cyrillic a",
        "ada, \u0410DA, a Cyrillic capital in another case",
        "max, \u041Cax, a letter that looks Latin only as a capital",
        "paypal, paypaI, capital i for l",
        "modern, rnodern, r and n for m"
    })
    void namesThatLookAlikeAreOneName(String name, String lookAlike, String difference) {
        long id = signUp(name + suffix).expect(201).id("userId");

        signUp(lookAlike + suffix).expectProblem(409, "username_taken");

        assertThat(signIn(lookAlike + suffix, PASSWORD).expect(200).id("userId"))
                .isEqualTo(id);
    }

    @Test
    void namesThatReadDifferentlyAreNot() {
        for (String name : List.of("mail", "mall", "jose", "josé", "张伟", "张薇", "иван", "ivan")) {
            signUp(name + suffix).expect(201);
        }
    }

    @Test
    void aNameMustHaveTwoVisibleCharacters() {
        for (String name : List.of("\u3164\u3164", "a\u034F", "\u3164_ada")) {
            signUp(name).expectProblem(400, "invalid_username");
        }
    }

    @Test
    void ofLookAlikesThatSignUpAtOnceOneGetsTheName() {
        Stream<String> names = Stream.of("ada", "\u0430da", "ad\u0430", "\u0430d\u0430", "ada\u034F", "a\u034Fda");

        assertThat(names.parallel().map(name -> signUp(name + suffix).status()))
                .containsOnly(201, 409)
                .containsOnlyOnce(201);
    }

    @Test
    @Tag("slow")
    void accountsOfTheFirstReleaseKeepTheirNamesEvenIfTheyLookAlike() {
        long model = signUp("model" + suffix).expect(201).id("userId");
        Map<String, Long> stored = Map.of(
                "ada" + suffix, Site.freshId(), "\u0430da" + suffix, Site.freshId(), "bob" + suffix, Site.freshId());
        stored.forEach((name, id) -> site.sql()
                .sql("""
                        INSERT INTO account (id, username, username_key, password_hash)
                        SELECT ?, ?, ?, password_hash FROM account WHERE id = ?""")
                .params(id, name, name.getBytes(UTF_8), model)
                .update());

        site.platform().member("blog-service").restart();
        site.platform().awaitRoutes();

        stored.forEach((name, id) ->
                assertThat(signIn(name, PASSWORD).expect(200).id("userId")).isEqualTo(id));
        signUp("b\u043Eb" + suffix).expectProblem(409, "username_taken");
        site.admin().delete("/api/admin/users/" + stored.get("ada" + suffix)).expect(202);
        signUp("ada" + suffix).expectProblem(409, "username_taken");
    }
}
