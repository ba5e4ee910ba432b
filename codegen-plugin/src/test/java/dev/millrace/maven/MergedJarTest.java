package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergedJarTest {
  @TempDir Path temp;

  private Path library(String name, Map<String, String> entries) throws IOException {
    Path jar = temp.resolve(name);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return jar;
  }

  private static String text(JarFile jar, String name) throws IOException {
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }

  @Test
  void servicesAndNoticesAreJoinedAndOtherwiseTheFirstWins() throws IOException {
    Path first =
        library("1.jar", Map.of("META-INF/services/F", "a.A", "META-INF/NOTICE", "one", "x", "1"));
    Path second =
        library(
            "2.jar", Map.of("META-INF/services/F", "b.B\r\n", "META-INF/NOTICE", "two", "x", "2"));
    Path merged = temp.resolve("job.jar");

    MergedJar.write(merged, List.of(first, second), Map.of("Main-Class", "a.Main"));

    try (JarFile jar = new JarFile(merged.toFile())) {
      assertThat(text(jar, "META-INF/services/F")).isEqualTo("a.A\nb.B\n");
      assertThat(text(jar, "META-INF/NOTICE")).isEqualTo("one\ntwo\n");
      assertThat(text(jar, "x")).isEqualTo("1");
      assertThat(jar.getManifest().getMainAttributes().getValue("Main-Class")).isEqualTo("a.Main");
    }
  }

  @Test
  void signaturesAndModulesGoAndClassesForNewerJvmsStayInForce() throws IOException {
    Path signed =
        library(
            "signed.jar",
            Map.of(
                "META-INF/A.SF",
                "",
                "META-INF/A.RSA",
                "",
                "module-info.class",
                "",
                "META-INF/versions/11/A.class",
                ""));
    Path merged = temp.resolve("job.jar");

    MergedJar.write(merged, List.of(signed), Map.of());

    try (JarFile jar = new JarFile(merged.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .containsExactly(JarFile.MANIFEST_NAME, "META-INF/versions/11/A.class");
      assertThat(jar.isMultiRelease()).isTrue();
    }
  }

  @Test
  void theSameContentGivesTheSameBytesWhateverItsOrderTimeOrZone() throws IOException {
    Project project = new Project(temp);
    project.write("one/a/A.class", "a");
    project.write("one/b/B.class", "b");
    Files.setLastModifiedTime(project.write("two/b/B.class", "b"), FileTime.fromMillis(0));
    project.write("two/a/A.class", "a");

    MergedJar.write(temp.resolve("one.jar"), List.of(temp.resolve("one")), Map.of());
    TimeZone zone = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      MergedJar.write(temp.resolve("two.jar"), List.of(temp.resolve("two")), Map.of());
    } finally {
      TimeZone.setDefault(zone);
    }

    assertThat(temp.resolve("two.jar")).hasSameBinaryContentAs(temp.resolve("one.jar"));
  }
}
