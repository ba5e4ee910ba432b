package dev.millrace.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleClassesTest {
  private Project project;
  private Path classes;

  @BeforeEach
  void build(@TempDir Path root) throws IOException {
    project = new Project(root);
    classes = root.resolve("classes");
    project.write("sources/p/a/Orders.java", "");
    project.write("sources/p/b/Totals.java", "");
    project.write("resources/META-INF/services/Pipeline", "");
    for (String name :
        List.of(
            "p/a/Orders.class",
            "p/a/Orders$Params.class",
            "p/a/OrdersByHand.class",
            "p/b/Totals.class",
            "META-INF/services/Pipeline")) {
      project.write("classes/" + name, "");
    }
  }

  @Test
  void onlyWhatCameFromARemovedFileGoes() throws IOException {
    StaleClasses stale = StaleClasses.before(project.request("p"));
    Folders.delete(project.root().resolve("sources/p/a"));

    assertThat(stale.removeFrom(classes)).isTrue();
    assertThat(project.filesIn("classes"))
        .containsExactly(
            "META-INF/services/Pipeline", "p/a/OrdersByHand.class", "p/b/Totals.class");
  }

  @Test
  void theNextBuildFinishesWhatAKilledOneBegan() throws IOException {
    StaleClasses.before(project.request("p"));
    Folders.delete(project.root().resolve("sources"));
    Folders.delete(project.root().resolve("resources"));

    assertThat(StaleClasses.before(project.request("p")).removeFrom(classes)).isTrue();
    assertThat(project.filesIn("classes")).containsExactly("p/a/OrdersByHand.class");
  }
}
