package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.apache.maven.artifact.Artifact;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code bin/job} with a {@code java} that prints its locale and its arguments. */
class JobFolderTest {
  private Project project;
  private Path home;

  @BeforeEach
  void setUp(@TempDir Path root) throws IOException {
    project = new Project(root.toRealPath());
    home = project.root().resolve("my job");
    Path java =
        project.write("my jdk/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$LC_ALL\" \"$@\"\nexit 7\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    pack("a:core:1");
  }

  private void pack(String... libraries) throws IOException {
    List<Artifact> artifacts = new ArrayList<>();
    for (String library : libraries) {
      artifacts.add(Artifacts.of(library, project.write("repository/" + library, library)));
    }
    JobFolder.write(home, project.root().resolve("classes"), artifacts, project.write("j.jar", ""));
  }

  private List<String> start(int status, Map<String, String> variables, String... command)
      throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(project.root().toFile()).redirectErrorStream(true);
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("JAVA_HOME", project.root().resolve("my jdk").toString());
    builder.environment().putAll(variables);
    Process process = builder.start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(process.waitFor()).as("%s", lines).isEqualTo(status);
    return lines;
  }

  @Test
  void theScriptFindsItsFolderThroughLinksAndPassesArgumentsWhole() throws Exception {
    Files.createSymbolicLink(project.root().resolve("second"), Path.of("my job/bin/job"));
    Path first =
        Files.createSymbolicLink(
            Files.createDirectory(project.root().resolve("bin")).resolve("first"),
            Path.of("../second"));

    assertThat(
            start(7, Map.of("LC_ALL", "C"), first.toString(), "explain", "a  b", "*", "$HOME", ""))
        .startsWith("C.UTF-8", "@" + home + "/conf/jvm.options", "-XX:+UseParallelGC")
        .endsWith(JobFolder.LAUNCHER, "explain", "a  b", "*", "$HOME", "");
  }

  @Test
  void theUsersOptionsReachTheJvmAndMayChooseTheCollector() throws Exception {
    assertThat(start(7, Map.of("JAVA_OPTS", "-Xmx4g -XX:+UseG1GC *"), home + "/bin/job", "list"))
        .containsSequence("-Xmx4g", "-XX:+UseG1GC", "*")
        .doesNotContain("-XX:+UseParallelGC");
  }

  @Test
  void aWrongJavaHomeIsNamed() throws Exception {
    assertThat(start(2, Map.of("JAVA_HOME", "/no/jdk"), home + "/bin/job", "list"))
        .containsExactly("job: no java in /no/jdk. Set JAVA_HOME to a JDK or JRE, 17 or newer.");
  }

  @Test
  void aFolderWithNoRoomForTheCacheRunsWithoutAWord() throws Exception {
    // A file in the cache's place stops root too, which permissions would not.
    project.write("my job/cache", "");

    assertThat(start(7, Map.of(), home + "/bin/job", "run", "sales"))
        .startsWith("C.UTF-8")
        .noneMatch(word -> word.contains("cache"));
  }

  @Test
  void flinksRpcSystemJoinsTheClassPathUnlessTheProjectHasItsOwnKind() throws IOException {
    project.write("loader/flink-rpc-akka.jar", "inner");
    Path jar = project.root().resolve("loader.jar");
    MergedJar.write(jar, List.of(project.root().resolve("loader")), Map.of());
    Artifact loader = Artifacts.of("org.apache.flink:flink-rpc-akka-loader:2", jar);
    Path classes = project.root().resolve("classes");

    JobFolder.write(home, classes, List.of(loader), jar);
    assertThat(home.resolve("lib/flink-rpc-akka-2.jar")).hasContent("inner");

    JobFolder.write(
        home, classes, List.of(loader, Artifacts.of("com.typesafe:config:1", jar)), jar);
    assertThat(home.resolve("lib/flink-rpc-akka-2.jar")).doesNotExist();
  }

  @Test
  void packingAgainRemovesOldJarsAndLeavesTheOthersUntouched() throws IOException {
    pack("a:core:1", "a:extra:1");
    Path kept = Files.setLastModifiedTime(home.resolve("lib/core-1.jar"), FileTime.fromMillis(0));

    pack("a:extra:2", "a:core:1", "b:core:1");

    assertThat(project.filesIn("my job/lib"))
        .containsExactly(
            "b.core-1.jar", "core-1.jar", "extra-2.jar", "libraries.jar", "project.jar");
    assertThat(Files.getLastModifiedTime(kept).toMillis()).isZero();
    try (JarFile index = new JarFile(home.resolve("lib/libraries.jar").toFile())) {
      assertThat(index.getManifest().getMainAttributes().getValue("Class-Path"))
          .isEqualTo("extra-2.jar core-1.jar b.core-1.jar");
    }
  }
}
