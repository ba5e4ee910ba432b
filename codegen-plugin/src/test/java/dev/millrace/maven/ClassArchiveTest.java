package dev.millrace.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
  private static final String PLANNED = "org/apache/flink/streaming/api/graph/StreamNode\n";

  @TempDir Path root;
  private Path folder;
  private Path loaded;
  private List<Path> classPath;

  /** Stands for the compiler. */
  static final class Main {
    private Main() {}

    public static void main(String[] arguments) {
      System.out.println(new Digest().hex());
    }
  }

  @BeforeEach
  void makeJars() throws Exception {
    folder = root.resolve("archives");
    loaded = root.resolve("loaded.txt");
    Path content = root.resolve("content");
    for (String name :
        List.of(
            "maven/ClassArchiver.class",
            "maven/JavaCommand.class",
            "maven/JobFolder.class",
            "maven/jvm.options",
            "maven/ClassArchiveTest$Main.class",
            "compiler/Digest.class")) {
      try (var in = getClass().getResourceAsStream("/dev/millrace/" + name)) {
        Folders.write(content.resolve("dev/millrace/" + name), in.readAllBytes());
      }
    }
    classPath = List.of(root.resolve("plugin.jar"), root.resolve("library.jar"), content);
    MergedJar.write(classPath.get(0), List.of(content), Map.of());
    MergedJar.write(classPath.get(1), List.of(), Map.of());
  }

  @Test
  @Timeout(120)
  void aLaterRunMapsTheClassesOfAnEarlierOneUntilAJarChanges() throws Exception {
    List<Path> others = new ArrayList<>();
    for (int age = 1; age <= 5; age++) {
      Path other = new Project(folder).write(Integer.toString(age).repeat(24) + ".jsa", "");
      others.add(Files.setLastModifiedTime(other, FileTime.from(Instant.now().minusSeconds(age))));
    }
    Path foreign = new Project(folder).write("notes.txt", "");
    Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));

    assertThat(sourceOfAClass()).contains("plugin.jar");
    Files.writeString(loaded, Files.readString(loaded) + PLANNED);
    new ClassArchive(folder, classPath).startFrom(loaded);
    while (String.join(" ", folder.toFile().list()).contains(".args")) {
      Thread.sleep(100);
    }

    assertThat(sourceOfAClass()).contains("shared objects file");
    assertThat(Folders.files(folder))
        .hasSize(5)
        .containsAll(others.subList(0, 3))
        .contains(foreign);

    Files.setLastModifiedTime(classPath.get(1), FileTime.fromMillis(0));
    assertThat(sourceOfAClass()).contains("plugin.jar");
  }

  @Test
  void aRunThatPlannedNothingLeavesNothing() throws Exception {
    assertThat(sourceOfAClass()).contains("plugin.jar");

    new ClassArchive(folder, classPath).startFrom(loaded);

    assertThat(folder).doesNotExist();
    assertThat(loaded).doesNotExist();
  }

  private String sourceOfAClass() throws IOException, InterruptedException {
    Path output = root.resolve("output");
    String option = new ClassArchive(folder, classPath).option(loaded);
    int status =
        new JavaCommand(
                List.of(option, "-verbose:class"), classPath, Main.class.getName(), List.of())
            .run(root, root, process -> process.redirectOutput(output.toFile()));
    assertThat(status).isZero();
    return Files.readAllLines(output).stream()
        .filter(line -> line.contains(Digest.class.getName() + " source:"))
        .findFirst()
        .orElseThrow();
  }
}
