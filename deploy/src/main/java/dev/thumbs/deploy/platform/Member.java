package dev.thumbs.deploy.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One process of a platform, running or not. */
public abstract class Member {

    private static final Duration GRACE = Duration.ofSeconds(90);

    final Platform platform;
    private final String name;
    private final String module;
    private final List<Integer> ports;
    private final Daemon daemon;
    private final Phase phase;
    private volatile long logOffset;

    Member(Platform platform, String name, String module, List<Integer> ports) {
        this.platform = platform;
        this.name = name;
        this.module = module;
        this.ports = ports;
        this.daemon = new Daemon(platform.home.pidFile(name), platform.home.data(name) + "/");
        this.phase = platform.home.phase(name);
    }

    /** Prepares the data directory and returns the command, which must name a path inside that directory. */
    abstract ProcessBuilder prepare() throws IOException;

    /** Whether start-up has finished, which may be before everything it depends on is there. */
    abstract boolean isReady();

    /** Runs after each start, once the process is ready. It must be safe to cut short and to repeat. */
    void provision() {}

    public String name() {
        return name;
    }

    /** The name without its instance number. */
    public String module() {
        return module;
    }

    public int port() {
        return ports.get(0);
    }

    /** Where a service has Actuator. */
    public int managementPort() {
        throw new PlatformException(name + " has no management port");
    }

    /** Where an executor takes XXL-Job's calls. */
    public int xxlPort() {
        throw new PlatformException(name + " has no XXL-Job port");
    }

    public Path logFile() {
        return platform.home.log(name);
    }

    public Path dataDirectory() {
        return platform.home.data(name);
    }

    public long pid() {
        return daemon.find()
                .orElseThrow(() -> new PlatformException(name + " is not running"))
                .pid();
    }

    public boolean isRunning() {
        return daemon.find().isPresent();
    }

    public boolean isHealthy() {
        return isRunning() && problems().isEmpty();
    }

    /** What ails a running process, a line each. */
    public List<String> problems() {
        return isReady() ? List.of() : List.of("it doesn't answer, or is not ready");
    }

    /** Starts the process unless it is running, and waits until it is ready. */
    public void start() {
        launch();
        awaitHealthy();
    }

    /** Starts the process unless it is running, and doesn't wait. */
    public synchronized void launch() {
        if (isRunning()) {
            return;
        }
        requireFreePorts();
        try {
            Files.createDirectories(dataDirectory());
            ProcessBuilder program = prepare().directory(dataDirectory().toFile());
            program.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
            program.environment().putAll(platform.options().environmentOf(this));
            logOffset = Logs.beginRun(logFile());
            phase.launching();
            daemon.start(program, logFile());
        } catch (IOException e) {
            throw new PlatformException("can't start " + name + ": " + e, e);
        }
    }

    public void awaitHealthy() {
        if (!Await.within(Await.PATIENCE, this::hasStarted)) {
            throw new PlatformException(name + " is running but not ready (see " + logFile() + ")");
        }
        provision();
        phase.ready();
    }

    /** Stops the process gracefully. */
    public void stop() {
        beginStop();
        awaitStop();
    }

    /** {@code kill -9}. */
    public void kill() {
        daemon.awaitEnd(Duration.ZERO);
    }

    public void restart() {
        stop();
        start();
    }

    public void freeze() {
        daemon.signal("STOP");
    }

    public void resume() {
        daemon.signal("CONT");
    }

    @Override
    public String toString() {
        return name;
    }

    /** The names that select this process, the more general first. */
    List<String> names() {
        return name.equals(module) ? List.of(name) : List.of(module, name);
    }

    /** Throws if the process has died. */
    boolean hasStarted() {
        if (!isRunning()) {
            String output = Files.exists(logFile()) ? Logs.since(logFile(), logOffset) : "it was never started";
            String cause = AppendOnlyFile.diagnose(output, dataDirectory()).orElseGet(() -> Logs.cause(output));
            throw new PlatformException(name + " failed to start: " + cause + " (see " + logFile() + ")");
        }
        return isReady();
    }

    void requireFreePorts() {
        for (int port : ports) {
            // A dying process may hold its sockets a moment longer than its pid shows.
            if (!Await.within(Duration.ofSeconds(2), () -> Ports.isFree(port))) {
                throw new PlatformException(
                        "port " + port + ", which " + name + " needs, is taken: free it or set THUMBS_PORT");
            }
        }
    }

    /** Whether the command that started this process saw that through. */
    boolean wasSeenReady() {
        return phase.isReady();
    }

    boolean isStopping() {
        return phase.isStopping() && isRunning();
    }

    void beginStop() {
        phase.stopping();
        daemon.terminate();
    }

    void awaitStop() {
        daemon.awaitEnd(GRACE);
    }
}
