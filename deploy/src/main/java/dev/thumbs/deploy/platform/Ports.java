package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Objects;

/** Every port of a platform, as it follows from the gateway's. A service's management port is the one after its own. */
record Ports(int gateway) {

    static final String HOST = "127.0.0.1";
    static final int MAX_INSTANCES = 8;

    Ports {
        if (gateway < 2024 || gateway > 64_400) {
            throw new PlatformException("THUMBS_PORT must be from 2024 to 64400, not " + gateway);
        }
    }

    static int requireInstances(String what, int count) {
        if (count < 1 || count > MAX_INSTANCES) {
            throw new PlatformException("a local platform runs 1 to " + MAX_INSTANCES + " " + what + ", not " + count);
        }
        return count;
    }

    static String address(int port) {
        return HOST + ":" + port;
    }

    static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(HOST, port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    int mysql() {
        return gateway + 2;
    }

    int xxlAdmin() {
        return gateway + 3;
    }

    /**
     * Nacos also opens fixed offsets of about 1000 to either side. Its place in the block varies, so that platforms 1000
     * or 2000 apart don't collide.
     */
    int nacos() {
        return gateway + 4 + 2 * (gateway / 1000 % 3);
    }

    int nacosConsole() {
        return gateway + 10;
    }

    List<Integer> allOfNacos() {
        return List.of(nacos(), nacosConsole(), nacos() + 1000, nacos() + 1001, nacos() - 1000);
    }

    int blogService() {
        return gateway + 12;
    }

    int redis(int number) {
        return gateway + 19 + number;
    }

    int sentinel(int number) {
        return gateway + 25 + number;
    }

    int clusterBus(int number) {
        return gateway + 29 + number;
    }

    int thumbService(int number) {
        return gateway + 40 + 2 * (number - 1);
    }

    /** The third port is the one that XXL-Job admin calls. */
    int executor(int number) {
        return gateway + 56 + 3 * (number - 1);
    }

    int spare(int index) {
        return gateway + 80 + Objects.checkIndex(index, 20);
    }
}
