package dev.thumbs.system.bench.sides;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Crowd;
import dev.thumbs.system.bench.load.Load;
import java.util.List;

/** A system that takes thumbs, as far as the scenarios that compare two of them need it. */
public interface Side {

    String name();

    Crowd crowd();

    /** Blogs that nobody has thumbed. */
    Catalog newCatalog(int size) throws Exception;

    /** The load's step that thumbs a blog. */
    String thumbStep();

    /** The load's steps that together show a viewer 20 blogs and their own states. */
    List<String> feedSteps() throws Exception;

    /** Sends the load from this side's crowd to an unthumbed catalog. */
    Run run(Load load, Catalog catalog) throws Exception;

    void thumb(long blogId, String credential) throws Exception;

    /** Which of these blogs, listed in the order they were thumbed, now show a count above zero. */
    List<Long> counted(List<Long> blogIds, String credential) throws Exception;

    /** Waits until all work is in the database, so that the machine is free for another side. */
    void settle() throws Exception;
}
