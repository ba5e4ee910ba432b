package dev.millrace.benchmarks.suite;

import dev.millrace.benchmarks.Options;
import dev.millrace.nexmark.Occurrences;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The jar with the package {@code job} and the queries' function, which every contestant has. */
final class JobJar {
  static final String COORDINATES = "dev.millrace:millrace-benchmarks-job:1-SNAPSHOT";

  private static final String PACKAGE = "dev/millrace/benchmarks/job/";

  private JobJar() {}

  static Path path(Options options) {
    return options.work().resolve("job.jar");
  }

  /** A spec can name only a connector that is a dependency, so the jar must be installed. */
  static void install(Options options) throws IOException, InterruptedException {
    Project installer = new Project(options, "installer", List.of());
    byte[] jar = pack(options);
    Files.write(path(options), jar);
    // The copy stands for what is installed, in the repository of this Maven command.
    Path installed = installer.file("installed-" + options.maven().hashCode());
    if (Files.exists(installed) && Arrays.equals(jar, Files.readAllBytes(installed))) {
      return;
    }
    String[] parts = COORDINATES.split(":", 3);
    installer.maven(
        "org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file",
        "-Dfile=" + path(options),
        "-Dpackaging=jar",
        "-DgroupId=" + parts[0],
        "-DartifactId=" + parts[1],
        "-Dversion=" + parts[2]);
    Files.write(installed, jar);
  }

  /** The same classes give the same bytes, so that projects are not built again for nothing. */
  private static byte[] pack(Options options) throws IOException {
    Path classes = options.checkout().resolve("benchmarks/target/classes");
    List<String> names = new ArrayList<>();
    try (Stream<Path> files = Files.list(classes.resolve(PACKAGE))) {
      files.map(file -> PACKAGE + file.getFileName()).sorted().forEach(names::add);
    }
    names.add("META-INF/services/org.apache.flink.table.factories.Factory");
    names.add(Occurrences.class.getName().replace('.', '/') + ".class");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
      for (String name : names) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        jar.putNextEntry(entry);
        try (InputStream content = JobJar.class.getResourceAsStream("/" + name)) {
          Objects.requireNonNull(content, name).transferTo(jar);
        }
      }
    }
    return bytes.toByteArray();
  }
}
