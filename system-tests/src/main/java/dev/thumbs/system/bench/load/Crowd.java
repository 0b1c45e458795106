package dev.thumbs.system.bench.load;

import java.util.List;

/**
 * Signed-in users and the pairs they go through.
 *
 * @param credentials one HTTP header line for each user, all equally long
 */
public record Crowd(List<String> credentials, Sequence sequence) {

    public Crowd {
        if (credentials.stream().mapToInt(String::length).distinct().count() != 1) {
            throw new IllegalArgumentException("The users' credentials must all have the same length.");
        }
    }

    /** The credential of the user whose turn this is. */
    public String credential(int turn) {
        return credentials.get(turn % credentials.size());
    }
}
