package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.sides.Side;
import java.util.Locale;

/**
 * The scenarios, in the order of a round. Reads come first, while a peer has no sync work left, and {@code FRESH} is a
 * peer's last because it must wait for the sync anyway.
 */
public enum Scenario {
    FEED(Kind.COMPARED, Rates::feed),
    LONE(Kind.COMPARED, Rates::lone),
    THUMBS64(Kind.COMPARED, Rates::fewConnections),
    THUMBS(Kind.COMPARED, Rates::headline),
    FRESH(Kind.COMPARED, Freshness::measure),
    VIRAL(Kind.ALONE, (session, ours) -> Rates.viral(session)),
    CLAIMS(Kind.ALONE, (session, ours) -> Claims.measure(session)),
    MIX(Kind.ALONE, (session, ours) -> Rates.mix(session)),
    RAMP(Kind.ALONE, (session, ours) -> OpenLoop.ramp(session)),
    OVERLOAD(Kind.ALONE, (session, ours) -> OpenLoop.overload(session)),
    DRAIN(Kind.ALONE, (session, ours) -> Drain.measure(session, "")),
    MEMORY(Kind.ALONE, (session, ours) -> Memory.measure(session)),
    STREAMS(Kind.ALONE, (session, ours) -> Streams.measure(session)),
    ROUTES(Kind.ALONE, (session, ours) -> Routes.measure(session, "Route, ms")),
    SCALE(Kind.ON_REQUEST, (session, ours) -> Bulk.scale(session)),
    TRANSFER(Kind.ON_REQUEST, (session, ours) -> Transfer.measure(session)),
    REMOVAL(Kind.ON_REQUEST, (session, ours) -> Bulk.removal(session)),
    SOAK(Kind.ON_REQUEST, (session, ours) -> Soak.measure(session));

    public enum Kind {
        /** Runs on every side, each round. */
        COMPARED,
        /** Runs on our side, each round. */
        ALONE,
        /** Takes minutes, so it runs only when named, and once, after the rounds. */
        ON_REQUEST
    }

    private interface Work {
        void run(Session session, Side side) throws Exception;
    }

    private final Kind kind;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a stateless lambda.
    private final Work work;

    Scenario(Kind kind, Work work) {
        this.kind = kind;
        this.work = work;
    }

    public Kind kind() {
        return kind;
    }

    /** A scenario that fails is reported and costs the others nothing. */
    public void run(Session session, Side side) throws InterruptedException {
        session.report.progress(side.name() + ": " + this);
        try {
            work.run(session, side);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            session.report.fail(side.name() + ", " + this + ": " + e);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
