package dev.thumbs.system.bench.scenarios;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.thumbs.system.bench.sides.Await;
import dev.thumbs.system.bench.sides.Ours;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Thousands of live streams on one blog, and the time until the last of them has heard of a thumb. */
final class Streams {

    private static final int MAX_STREAMS = 5_000;
    /** The gateway limits each address's streams and requests, so these come from many loopback addresses. */
    private static final int STREAMS_PER_ADDRESS = 50;

    private static final int PATIENCE_MILLIS = 30_000;

    private Streams() {}

    static void measure(Session session) throws Exception {
        Ours ours = session.ours;
        int count = Math.min(MAX_STREAMS, session.sizes.users / 10);
        long blogId = ours.newCatalog(1).id(0);
        List<BufferedReader> streams = new ArrayList<>();
        try {
            long began = System.nanoTime();
            while (streams.size() < count) {
                streams.add(open(ours.platform().url(), blogId, streams.size() / STREAMS_PER_ADDRESS));
            }
            awaitCount(streams, 0);
            String label = "%,d streams: ".formatted(count);
            session.add(label + "ms to open all", 1000 * Await.secondsSince(began));
            ours.thumb(blogId, ours.crowd().credential(0));
            long thumbed = System.nanoTime();
            awaitCount(streams, 1);
            session.add(label + "ms from a thumb until all have it", 1000 * Await.secondsSince(thumbed));
        } finally {
            for (BufferedReader stream : streams) {
                stream.close();
            }
        }
    }

    private static BufferedReader open(URI url, long blogId, int address) throws IOException {
        InetAddress source = InetAddress.getByAddress(new byte[] {127, 0, 1, (byte) (address + 1)});
        Socket socket = new Socket(url.getHost(), url.getPort(), source, 0);
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.getOutputStream()
                .write(("GET /api/thumbs/stream?blogIds=" + blogId + " HTTP/1.1\r\nHost: localhost\r\n\r\n")
                        .getBytes(US_ASCII));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII), 512);
    }

    private static void awaitCount(List<BufferedReader> streams, int count) throws IOException {
        for (BufferedReader stream : streams) {
            for (String line = ""; !line.contains("\"count\":" + count); ) {
                line = stream.readLine();
                if (line == null || (line.startsWith("HTTP/") && !line.contains(" 200"))) {
                    throw new EOFException("A stream ended or was refused: " + line);
                }
            }
        }
    }
}
