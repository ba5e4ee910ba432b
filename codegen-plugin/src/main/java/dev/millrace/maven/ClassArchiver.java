package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * The process that makes a {@link ClassArchive} of its own class path. The archive gets its name
 * only once it is whole.
 */
final class ClassArchiver {
  private ClassArchiver() {}

  /** Takes the list of classes, and the archive's path. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path list = Path.of(arguments[0]);
    Path archive = Path.of(arguments[1]);
    Path draft = Path.of(archive + ".draft");
    try {
      if (dump(list, draft) || dump(withoutLambdas(list), draft)) {
        Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
        delete(list);
      }
    } finally {
      delete(draft);
      delete(argumentFile(list));
    }
  }

  private static boolean dump(Path list, Path draft) throws IOException, InterruptedException {
    Path folder = Path.of("").toAbsolutePath();
    Path crash = Path.of(draft + ".crash");
    JavaCommand command =
        new JavaCommand(
            List.of(
                "-Xshare:dump",
                "-Xmx1g",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + crash,
                "-XX:SharedClassListFile=" + list,
                "-XX:SharedArchiveFile=" + draft),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .toList(),
            ClassArchiver.class.getName(),
            List.of());
    try {
      return command.run(folder, folder, JavaCommand::silent) == 0;
    } finally {
      delete(crash);
    }
  }

  /** Java 17.0.15 crashes while it archives some lambdas, as it does with those of a report. */
  private static Path withoutLambdas(Path list) throws IOException {
    List<String> lines = Files.readAllLines(list, ISO_8859_1);
    return Files.write(
        list,
        lines.stream().filter(line -> !line.startsWith("@lambda-proxy")).toList(),
        ISO_8859_1);
  }

  /** Holds the arguments of this process. */
  static Path argumentFile(Path list) {
    return Path.of(list + ".args");
  }

  /** A JVM writes archives read-only, and Windows deletes no such file, nor one in use. */
  static void delete(Path file) {
    var unused = file.toFile().setWritable(true) && file.toFile().delete();
  }
}
