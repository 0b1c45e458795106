package dev.thumbs.system.mysql;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/**
 * Stands before MySQL, and hangs up on all its clients right after passing on a writing statement that it has not seen
 * before. To the server that is a client killed at that moment. Clients that try again get one statement further.
 */
final class CuttingProxy implements AutoCloseable {
    private static final int PACKET_HEADER = 5;
    private static final Pattern WRITE =
            Pattern.compile("(?i)\\s*(CREATE|ALTER|DROP|RENAME|INSERT|REPLACE|UPDATE|DELETE|COMMIT)\\b");

    /** Flyway notes how many milliseconds a migration took. */
    private static final Pattern DURATION = Pattern.compile("\\d+, (1|true)\\)$");

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final Set<String> cutAfter = ConcurrentHashMap.newKeySet();
    private volatile boolean dead;

    CuttingProxy(int serverPort) throws IOException {
        threads.execute(() -> accept(serverPort));
    }

    String url(String database) {
        return "jdbc:mariadb://127.0.0.1:" + listener.getLocalPort() + "/" + database;
    }

    Set<String> cutAfter() {
        return cutAfter;
    }

    /** Takes clients again, and tells whether it had hung up. */
    boolean revive() {
        boolean wasDead = dead;
        dead = false;
        return wasDead;
    }

    private void accept(int serverPort) {
        try {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                threads.execute(() -> copy(client, server, true));
                threads.execute(() -> copy(server, client, false));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void copy(Socket from, Socket to, boolean statements) {
        byte[] buffer = new byte[65536];
        String lastWrite = "";
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int length; (length = from.getInputStream().read(buffer)) > 0 && !dead; ) {
                String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1)
                        .substring(Math.min(length, PACKET_HEADER));
                boolean cut = false;
                if (statements && WRITE.matcher(text).lookingAt()) {
                    String write = DURATION.matcher(text).replaceAll("");
                    cut = cutAfter.add(write.equals("COMMIT") ? lastWrite + "; COMMIT" : write);
                    lastWrite = write.equals("COMMIT") ? lastWrite : write;
                }
                if (cut) {
                    dead = true;
                }
                to.getOutputStream().write(buffer, 0, length);
                if (cut) {
                    for (Socket client : clients) {
                        client.close();
                    }
                }
            }
        } catch (IOException hungUp) {
            // Both sockets are closed now, which ends the other direction too.
        } finally {
            clients.remove(from);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
