package dev.millrace.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A local Maven repository that holds the Millrace just built. Every other group is a link into the
 * developer's repository, so nothing is copied or downloaded twice.
 */
final class Repository {
  static final Path CHECKOUT = Path.of(System.getProperty("it.root")).normalize();
  static final String VERSION = System.getProperty("it.version");
  private static final Map<String, String> MODULES =
      Map.of(
          "millrace-parent", ".",
          "millrace-runtime", "runtime/core",
          "millrace-testkit", "runtime/testkit",
          "millrace-maven-plugin", "codegen-plugin");

  static final Path PATH = create();

  private Repository() {}

  private static Path create() {
    try {
      Path repository = Files.createTempDirectory("millrace-repository");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(repository)));
      Path millrace = Files.createDirectories(repository.resolve("dev/millrace"));
      Path shared = Path.of(System.getProperty("it.repository"));
      linkMissing(shared, repository);
      linkMissing(shared.resolve("dev"), repository.resolve("dev"));
      for (Map.Entry<String, String> module : MODULES.entrySet()) {
        Path from = CHECKOUT.resolve(module.getValue());
        Path to = Files.createDirectories(millrace.resolve(module.getKey()).resolve(VERSION));
        String name = module.getKey() + "-" + VERSION;
        Files.copy(from.resolve("pom.xml"), to.resolve(name + ".pom"));
        if (!module.getValue().equals(".")) {
          Files.copy(from.resolve("target/" + name + ".jar"), to.resolve(name + ".jar"));
        }
      }
      return repository;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void linkMissing(Path from, Path to) throws IOException {
    for (String name : Objects.requireNonNullElse(from.toFile().list(), new String[0])) {
      if (!Files.exists(to.resolve(name))) {
        Files.createSymbolicLink(to.resolve(name), from.resolve(name));
      }
    }
  }

  /** Removes links without following them. */
  private static void delete(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(each);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
