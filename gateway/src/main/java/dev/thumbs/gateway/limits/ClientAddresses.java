package dev.thumbs.gateway.limits;

import dev.thumbs.common.limits.AddressRanges;
import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Finds the address that a request really comes from. */
@Component
public final class ClientAddresses {

    /** Some load balancers add the client's port, as in 192.0.2.1:5000 or [2001:db8::1]:5000. */
    private static final Pattern WITH_PORT = Pattern.compile("([0-9.]+|\\[.+]):[0-9]+");

    private static final Logger LOG = LoggerFactory.getLogger(ClientAddresses.class);
    private static final String FORWARDED_FOR = "X-Forwarded-For";

    /** Anyone can send the header, so the hint about it is logged only this often. */
    private static final long HINT_NANOS = TimeUnit.MINUTES.toNanos(10);

    private final AddressRanges trusted;
    private volatile long nextHint = System.nanoTime();

    ClientAddresses(ProxySettings settings) {
        this.trusted = new AddressRanges(settings.trusted());
    }

    /** What limits count by: an IPv4 address, or an IPv6 /64, since one subscriber has all of its addresses. */
    public static Object subscriber(InetAddress client) {
        return client instanceof Inet6Address
                ? Long.valueOf(ByteBuffer.wrap(client.getAddress()).getLong())
                : client;
    }

    public boolean isTrusted(InetAddress peer) {
        return trusted.contains(peer);
    }

    /** Each proxy appends its peer, so from the right, the first untrusted hop is the last one that is no forgery. */
    public InetAddress clientOf(InetAddress peer, HttpHeaders headers) {
        if (!trusted.contains(peer)) {
            if (headers.containsHeader(FORWARDED_FOR) && System.nanoTime() - nextHint >= 0) {
                nextHint = System.nanoTime() + HINT_NANOS;
                LOG.warn(
                        "Ignored X-Forwarded-For from {}. If that is your proxy, add it to thumbs.proxies.trusted,"
                                + " or all its users share the limits of one address.",
                        peer.getHostAddress());
            }
            return peer;
        }
        String[] hops = String.join(",", headers.getOrEmpty(FORWARDED_FOR)).split(",", -1);
        InetAddress client = peer;
        for (int i = hops.length - 1; i >= 0 && trusted.contains(client); i--) {
            InetAddress hop = parse(hops[i].trim());
            if (hop == null) {
                break;
            }
            client = hop;
        }
        return client;
    }

    private static @Nullable InetAddress parse(String hop) {
        Matcher withPort = WITH_PORT.matcher(hop);
        return NetUtil.createInetAddressFromIpAddressString(withPort.matches() ? withPort.group(1) : hop);
    }
}
