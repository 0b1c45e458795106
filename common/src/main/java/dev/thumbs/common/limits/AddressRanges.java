package dev.thumbs.common.limits;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A set of IPv4 and IPv6 addresses, given as single addresses and CIDR ranges. A look-up is a tree search. */
public final class AddressRanges {

    /** IPv4 is kept as ::ffff:a.b.c.d, so that both families share one number line. */
    private static final BigInteger IPV4_MAPPED = BigInteger.valueOf(0xffffL << 32);

    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern LITERAL =
            Pattern.compile(OCTET + "(\\." + OCTET + "){3}|\\[[0-9a-fA-F.]*:[0-9a-fA-F:.]*]");

    record Range(BigInteger first, BigInteger last) {}

    private final NavigableMap<BigInteger, BigInteger> lastByFirst = new TreeMap<>();

    /** Throws an {@link IllegalArgumentException} for anything but literals. It never resolves a name. */
    public AddressRanges(List<String> ranges) {
        // Ranges nest or are disjoint. With the widest first, a nested one is found covered.
        ranges.stream()
                .map(AddressRanges::parse)
                .sorted(Comparator.comparing((Range range) -> range.first().subtract(range.last())))
                .forEachOrdered(range -> {
                    if (!covers(range.first())) {
                        lastByFirst.put(range.first(), range.last());
                    }
                });
    }

    public boolean contains(InetAddress address) {
        return !lastByFirst.isEmpty() && covers(number(address.getAddress()));
    }

    private boolean covers(BigInteger address) {
        Map.Entry<BigInteger, BigInteger> range = lastByFirst.floorEntry(address);
        return range != null && address.compareTo(range.getValue()) <= 0;
    }

    static Range parse(String text) {
        String[] parts = text.trim().split("/", 2);
        byte[] address = literal(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("[0-9]{1,3}"))) {
            int freeBits = parts.length == 1 ? 0 : address.length * Byte.SIZE - Integer.parseInt(parts[1]);
            if (freeBits >= 0) {
                BigInteger free = BigInteger.ONE.shiftLeft(freeBits).subtract(BigInteger.ONE);
                return new Range(number(address).andNot(free), number(address).or(free));
            }
        }
        throw new IllegalArgumentException("\"" + text + "\" is not an IP address or a range such as 192.0.2.0/24");
    }

    private static byte @Nullable [] literal(String text) {
        String host = text.contains(":") && !text.startsWith("[") ? "[" + text + "]" : text;
        try {
            byte[] address = LITERAL.matcher(host).matches()
                    ? InetAddress.getByName(host).getAddress()
                    : null;
            // Java shortens ::ffff:a.b.c.d to four bytes, but its prefix length counts all sixteen.
            return address != null && address.length == 4 && host.startsWith("[")
                    ? ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, address).array()
                    : address;
        } catch (UnknownHostException malformed) {
            return null;
        }
    }

    private static BigInteger number(byte[] address) {
        BigInteger number = new BigInteger(1, address);
        return address.length == 4 ? number.or(IPV4_MAPPED) : number;
    }
}
