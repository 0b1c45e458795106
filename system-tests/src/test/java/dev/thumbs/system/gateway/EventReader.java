package dev.thumbs.system.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An open count stream. It reads only when asked to. */
final class EventReader implements AutoCloseable {

    private final Socket socket;
    private final BufferedReader lines;

    /** Speaks HTTP/1.1. An event is never split between chunks, so their framing can be skipped as other lines. */
    EventReader(Wire from, long... blogIds) throws IOException {
        String ids = LongStream.of(blogIds).mapToObj(Long::toString).collect(Collectors.joining(","));
        socket = from.open(Wire.head("GET", "/api/thumbs/stream?blogIds=" + ids));
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8), 512);
        String status = lines.readLine();
        if (status == null || !status.startsWith("HTTP/1.1 200")) {
            close();
            throw new IOException("The stream was refused: " + status);
        }
    }

    JsonNode next() throws IOException {
        long giveUp = System.currentTimeMillis() + socket.getSoTimeout();
        String line;
        while ((line = lines.readLine()) != null && System.currentTimeMillis() < giveUp) {
            if (line.startsWith("data:")) {
                return JsonMapper.shared().readTree(line.substring("data:".length()));
            }
        }
        throw new EOFException("No event came");
    }

    /** The counts of the events up to this one. */
    List<Long> countsUntil(long count) throws IOException {
        List<Long> counts = new ArrayList<>();
        while (!counts.contains(count)) {
            counts.add(next().get("count").asLong());
        }
        return counts;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
