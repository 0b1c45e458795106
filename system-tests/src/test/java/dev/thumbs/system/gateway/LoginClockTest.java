package dev.thumbs.system.gateway;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.RSAKey;
import dev.thumbs.system.faults.FakeClock;
import dev.thumbs.system.harness.Client;
import dev.thumbs.system.harness.Site;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LoginClockTest extends GatewayTest {

    @Test
    void aGatewayWhoseClockWasAheadStillLearnsNewKeysAndForgetsNoSignOut() throws IOException, JOSEException {
        Client signedOut = site.newUser();
        signedOut.delete("/api/sessions").expect(204);
        try (Login login = new Login();
                FakeClock clock = new FakeClock();
                Site.Change ignored = site.restartWith(
                        (options, name) -> {
                            clock.applyTo(options, name);
                            login.settings().forEach((key, value) -> options.property(name, key, value));
                        },
                        "gateway")) {
            Client user = signedWith(login.publish(Login.newKey()));
            RSAKey next = Login.newKey();
            Client early = signedWith(next);

            clock.shift(Duration.ofDays(30));
            user.get("/api/users/me").expectProblem(401, "invalid_token");
            for (int pastTheFetchLimit = 0; pastTheFetchLimit < 3; pastTheFetchLimit++) {
                early.get("/api/users/me").expectProblem(401, "invalid_token");
            }
            clock.shift(Duration.ZERO);
            login.publish(next);

            await().untilAsserted(() -> early.get("/api/users/me").expect(200));
            user.get("/api/users/me").expect(200);
            signedOut.get("/api/users/me").expectProblem(401, "invalid_token");
        }
    }

    private Client signedWith(RSAKey key) throws JOSEException {
        return site.anonymous().withToken(Login.sign(Login.claims(Site.freshId()), key));
    }
}
