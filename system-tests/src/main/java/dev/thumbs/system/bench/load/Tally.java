package dev.thumbs.system.bench.load;

/**
 * What became of one run's requests.
 *
 * @param pairs how many of the sequence's pairs were sent
 * @param writes answers that said the state had changed
 * @param reads answers with items, all of them known
 * @param refused answers of 429 or 503
 * @param wrong any other answers
 * @param example the first wrong answer, or else the first refusal
 * @param behindMillis how far an open loop fell behind its schedule at worst
 * @param cpuSeconds what the load generator itself used
 */
public record Tally(
        int sent,
        int pairs,
        int writes,
        int reads,
        int refused,
        int wrong,
        String example,
        double seconds,
        double behindMillis,
        double p50Millis,
        double p99Millis,
        double cpuSeconds) {

    public int unanswered() {
        return sent - writes - reads - refused - wrong;
    }

    public double servedPerSecond() {
        return (writes + reads) / seconds;
    }

    public boolean allServed() {
        return sent > 0 && writes + reads == sent;
    }

    public String losses() {
        return "of %d requests, %d were refused, %d answered wrongly and %d not at all (%s)"
                .formatted(sent, refused, wrong, unanswered(), example);
    }
}
