package dev.thumbs.system.bench.scenarios;

import dev.thumbs.system.bench.load.Catalog;
import dev.thumbs.system.bench.load.Population;
import dev.thumbs.system.bench.sides.Ours;
import dev.thumbs.system.bench.sides.Store;
import java.sql.SQLException;

/**
 * Data of one size that only MySQL knows.
 *
 * @param blogId a blog with that many thumbs
 * @param userId a user with that many thumbs
 * @param thumbed the blogs which that user thumbed, all by one author
 */
record Subjects(long blogId, long userId, Catalog thumbed) {

    static Subjects seed(Ours ours, int size) throws SQLException {
        Store store = ours.store();
        Catalog popular = store.newBlogs(1, 1);
        store.seedThumbs(size, popular);
        Catalog thumbed = store.newBlogs(size, size);
        return new Subjects(popular.id(0), Population.userId(store.seedThumbs(1, thumbed)), thumbed);
    }

    long authorId() {
        return thumbed.id(0);
    }
}
