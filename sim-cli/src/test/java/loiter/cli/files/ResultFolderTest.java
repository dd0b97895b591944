package loiter.cli.files;

import static loiter.cli.Cli.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import loiter.scenario.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFolderTest {
    @TempDir
    Path folder;

    private void write(String text, String... names) {
        try (ResultFolder results = ResultFolder.open(folder, List.of(names))) {
            for (String name : names) {
                results.write(name, text);
            }
            results.commit();
        }
    }

    private void assertRefused(String why, String... names) throws IOException {
        Map<String, String> before = contents(folder);
        assertThatThrownBy(() -> write("new", names))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void replacesAllItsOwnFilesAndNoOthers() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");
        write("old", "a.csv", "b.csv");
        write("new", "b.csv", "c d.csv");
        write("newer", "b.csv");
        assertThat(contents(folder))
                .containsOnlyKeys(".loiter", "notes.txt", "b.csv")
                .containsEntry("notes.txt", "mine")
                .containsEntry("b.csv", "newer");
    }

    @Test
    void keepsAFileThatItDidNotWrite() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "mine");
        assertRefused("did not write", "a.csv");
        Files.writeString(folder.resolve(".loiter"), "mine too");
        assertRefused("did not write", "b.csv");
    }

    @Test
    void keepsAResultThatWasEdited() throws IOException {
        write("old", "a.csv", "b.csv");
        Files.writeString(folder.resolve("a.csv"), "odd");
        assertRefused("edited", "a.csv");
        assertRefused("edited", "b.csv");
        Files.delete(folder.resolve("a.csv"));
        write("new", "a.csv");
        assertThat(contents(folder)).containsOnlyKeys(".loiter", "a.csv");
    }

    @Test
    void neverWritesThroughALink(@TempDir Path elsewhere) throws IOException {
        write("old", "a.csv");
        Path moved = Files.move(folder.resolve("a.csv"), elsewhere.resolve("a.csv"));
        Files.createSymbolicLink(folder.resolve("a.csv"), moved);
        assertRefused("edited", "a.csv");
    }

    @Test
    void keepsAFileThatAppearsDuringTheRun() throws IOException {
        try (ResultFolder results = ResultFolder.open(folder, List.of("a.csv"))) {
            results.write("a.csv", "new");
            Files.writeString(folder.resolve("a.csv"), "mine");
            assertThatThrownBy(results::commit).isInstanceOf(InputException.class);
        }
        assertThat(contents(folder)).isEqualTo(Map.of("a.csv", "mine"));
    }

    @Test
    void withoutACommitNothingChanges() throws IOException {
        write("old", "a.csv");
        Map<String, String> before = contents(folder);
        for (Path path : List.of(folder, folder.resolve("fresh"))) {
            try (ResultFolder results = ResultFolder.open(path, List.of("a.csv"))) {
                results.write("a.csv", "half");
            }
        }
        assertThat(contents(folder)).isEqualTo(before);
        assertThat(folder.resolve("fresh")).doesNotExist();
    }

    @Test
    void clearsTheDraftsOfARunThatWasKilled() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve(".loiter-drafts")).resolve("b.csv"), "half");
        write("new", "a.csv");
        assertThat(contents(folder)).containsOnlyKeys(".loiter", "a.csv");
    }

    @Test
    void hasOneWriterAtATime() {
        try (ResultFolder first = ResultFolder.open(folder, List.of("a.csv"))) {
            first.write("a.csv", "first");
            assertThatThrownBy(() -> write("second", "a.csv")).hasMessageContaining("another Loiter command");
            first.commit();
        }
        assertThat(folder.resolve("a.csv")).hasContent("first");
    }
}
