package dev.thumbs.gateway.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.thumbs.common.limits.AddressRanges;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpHeaders;

class AddressesTest {

    @ParameterizedTest
    @CsvSource({
        "192.0.2.0/25, 192.0.2.127, true",
        "192.0.2.0/25, 192.0.2.128, false",
        "192.0.2.77/24, 192.0.2.0, true",
        "192.0.2.1, 192.0.2.1, true",
        "192.0.2.1, 192.0.2.2, false",
        "10.1.0.0/16 10.0.0.0/8 10.0.0.0/24, 10.200.0.1, true",
        "0.0.0.0/0, 255.255.255.255, true",
        "0.0.0.0/0, 2001:db8::1, false",
        "2001:db8::/32, 2001:db8:ffff::1, true",
        "2001:db8::/32, 2001:db9::, false",
        "fc00::/7, fdff::1, true",
        "192.0.2.0/24, ::ffff:192.0.2.9, true"
    })
    void rangesHoldExactlyTheirAddresses(String ranges, String address, boolean held) {
        assertThat(new AddressRanges(List.of(ranges.split(" "))).contains(ip(address)))
                .isEqualTo(held);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost", "192.0.2", "192.0.2.256", "192.0.2.0/33", "192.0.2.0/", "::/129", "::/-1"})
    void anythingElseIsRefusedByName(String range) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new AddressRanges(List.of(range)))
                .withMessageContaining("\"" + range + "\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "192.0.2.1 | 198.51.100.1                      | 192.0.2.1",
                "10.0.0.1  | 198.51.100.1                      | 198.51.100.1",
                "10.0.0.1  | 203.0.113.9, 198.51.100.1         | 198.51.100.1",
                "10.0.0.1  | 203.0.113.9;198.51.100.1          | 198.51.100.1",
                "10.0.0.1  | 203.0.113.9, 198.51.100.1,10.0.0.2 | 198.51.100.1",
                "10.0.0.1  | 198.51.100.1:5000                 | 198.51.100.1",
                "10.0.0.1  | [2001:db8::1]:5000                | 2001:db8::1",
                "10.0.0.1  | 2001:db8::1                       | 2001:db8::1",
                "10.0.0.1  | 203.0.113.9, unknown              | 10.0.0.1",
                "10.0.0.1  | ''                                | 10.0.0.1"
            })
    void theClientIsTheNearestHopThatIsNotTrusted(String peer, String headerLines, String client) {
        HttpHeaders headers = new HttpHeaders();
        headers.addAll("X-Forwarded-For", List.of(headerLines.split(";")));
        ClientAddresses addresses = new ClientAddresses(new ProxySettings(List.of("10.0.0.0/8")));

        assertThat(addresses.clientOf(ip(peer), headers)).isEqualTo(ip(client));
    }

    @Test
    void anIpv6NetworkIsOneSubscriber() {
        assertThat(ClientAddresses.subscriber(ip("2001:db8::1")))
                .isEqualTo(ClientAddresses.subscriber(ip("2001:db8::ffff:2")))
                .isNotEqualTo(ClientAddresses.subscriber(ip("2001:db8:0:1::1")));
    }

    private static InetAddress ip(String text) {
        return NetUtil.createInetAddressFromIpAddressString(text);
    }
}
