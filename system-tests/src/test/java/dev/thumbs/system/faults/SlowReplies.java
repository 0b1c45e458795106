package dev.thumbs.system.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A TCP proxy on loopback that passes requests at once, and can hold back the replies. */
final class SlowReplies implements AutoCloseable {

    private final ServerSocket listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong held = new AtomicLong();
    private volatile Duration delay = Duration.ZERO;

    SlowReplies(int serverPort) throws IOException {
        threads.execute(() -> accept(serverPort));
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    void delay(Duration time) {
        delay = time;
    }

    long repliesHeld() {
        return held.get();
    }

    private void accept(int serverPort) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                threads.execute(() -> copy(client, server, false));
                threads.execute(() -> copy(server, client, true));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void copy(Socket from, Socket to, boolean replies) {
        byte[] buffer = new byte[65536];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                if (replies && !delay.isZero()) {
                    held.incrementAndGet();
                    Thread.sleep(delay.toMillis());
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException | InterruptedException hungUp) {
            // Both sockets are closed now, which ends the other direction too.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
