package dev.thumbs.system.browser.button;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Runs every case of the embedded button in one browser, under one set of conditions. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AllCases {

    private final Stage stage;

    AllCases(Stage.Engine engine, Stage.Conditions conditions) {
        stage = new Stage(engine, conditions);
    }

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        stage.start(folder);
    }

    @AfterAll
    void stop() throws Exception {
        stage.stop();
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_METHOD)
    class Viewers extends ViewerCases {
        Viewers() {
            super(AllCases.this.stage);
        }
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_METHOD)
    class Clicks extends ClickCases {
        Clicks() {
            super(AllCases.this.stage);
        }
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_METHOD)
    class LiveCounts extends LiveCountCases {
        LiveCounts() {
            super(AllCases.this.stage);
        }
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_METHOD)
    class Display extends DisplayCases {
        Display() {
            super(AllCases.this.stage);
        }
    }
}
