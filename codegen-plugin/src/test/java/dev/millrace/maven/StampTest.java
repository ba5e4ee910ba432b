package dev.millrace.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StampTest {
  private Project project;

  @BeforeEach
  void compileOnce(@TempDir Path root) throws IOException {
    project = new Project(root);
    project.write("specs/orders.yaml", "spec");
    project.write("Function.java", "code");
    project.write("snapshot.jar", "bits");
    project.write("release.jar", "bits");
    Stamp stamp = stamp("p");
    stamp.clear();
    project.write("sources/Orders.java", "java");
    project.write("resources/services", "list");
    project.write("work/generate/report.txt", "W hm");
    project.write("work/generate/inputs.txt", root.resolve("Function.java") + "\nMissing.java\n");
    stamp.save();
  }

  private Stamp stamp(String basePackage) throws IOException {
    return new Stamp(
        project.request(basePackage),
        List.of(
            Artifacts.of("a:b:1-SNAPSHOT", project.root().resolve("snapshot.jar")),
            Artifacts.of("a:c:1", project.root().resolve("release.jar"))));
  }

  @Test
  void savingAFileAgainChangesNothing() throws IOException {
    for (String name : List.of("specs/orders.yaml", "Function.java", "snapshot.jar")) {
      Files.setLastModifiedTime(project.root().resolve(name), FileTime.fromMillis(0));
    }

    assertThat(stamp("p").isCurrent()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "specs/orders.yaml",
        "Function.java",
        "snapshot.jar",
        "sources/Orders.java",
        "resources/services",
        "work/generate/report.txt"
      })
  void anEditCountsEvenWithTheSameSizeAndTime(String name) throws IOException {
    FileTime time = Files.getLastModifiedTime(project.root().resolve(name));
    Files.setLastModifiedTime(project.write(name, "edit"), time);

    assertThat(stamp("p").isCurrent()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"specs/new.yaml", "Missing.java", "sources/Stray.java", "release.jar"})
  void aNewFileCounts(String name) throws IOException {
    project.write(name, "");

    assertThat(stamp("p").isCurrent()).isFalse();
  }

  @Test
  void anotherConfigurationCounts() throws IOException {
    assertThat(stamp("q").isCurrent()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"specs/orders.yaml", "Function.java"})
  void anEditWhileTheCompilerRunsCounts(String name) throws IOException {
    Stamp stamp = stamp("p");
    stamp.clear();
    Files.setLastModifiedTime(
        project.write(name, "edit"), FileTime.from(Instant.now().plusSeconds(1)));
    stamp.save();

    assertThat(stamp("p").isCurrent()).isFalse();
  }
}
