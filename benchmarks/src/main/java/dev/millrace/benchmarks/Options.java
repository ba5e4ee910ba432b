package dev.millrace.benchmarks;

import dev.millrace.benchmarks.race.Contestant;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What to run, from the system properties that the module's POM sets and describes.
 *
 * @param maven the command that runs Maven as this process was run
 */
public record Options(
    List<Suite> suites,
    List<String> workloads,
    List<Contestant> contestants,
    List<Size> sizes,
    int runs,
    boolean warmUp,
    double scale,
    String heap,
    Path data,
    Path results,
    Path checkout,
    List<String> maven) {

  /** The groups of workloads that have a table each. */
  public enum Suite {
    BATCH,
    START,
    STREAMING,
    KAFKA,
    CLUSTER,
    BUILD,
    FEATURES;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The sizes at which each feature runs. */
  public enum Size {
    SMALL,
    LARGE,
    TENFOLD;

    /** How many times the large size it is. */
    public double factor() {
      return switch (this) {
        case SMALL -> 0.01;
        case LARGE -> 1;
        case TENFOLD -> 10;
      };
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Options ofSystem() {
    return new Options(
        choices("suites", Suite.values()),
        List.of(property("workloads").split(",", 0)),
        choices("contestants", Contestant.values()),
        choices("sizes", Size.values()),
        Integer.parseInt(property("runs")),
        Boolean.parseBoolean(property("warmUp")),
        Double.parseDouble(property("scale")),
        property("heap"),
        path("data"),
        path("results"),
        path("checkout"),
        Stream.concat(
                Stream.of(property("maven"), "-B", "-Dmaven.repo.local=" + path("repository")),
                Stream.of("-o").filter(unused -> Boolean.parseBoolean(property("offline"))))
            .toList());
  }

  public boolean selects(String workload) {
    return workloads.stream().anyMatch(name -> name.equals("all") || workload.matches(name));
  }

  /** Where the projects are built and the contestants run. */
  public Path work() {
    return checkout.resolve("benchmarks/target/work");
  }

  private static <T extends Enum<T>> List<T> choices(String name, T[] all) {
    if (property(name).equals("all")) {
      return List.of(all);
    }
    return Stream.of(property(name).split(",", 0)).map(typed -> choice(name, typed, all)).toList();
  }

  private static <T extends Enum<T>> T choice(String name, String typed, T[] all) {
    return Stream.of(all)
        .filter(each -> each.name().equalsIgnoreCase(typed))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s has '%s', which is none of %s"
                        .formatted(name, typed, List.of(all).toString().toLowerCase(Locale.ROOT))));
  }

  private static Path path(String name) {
    return Path.of(property(name)).toAbsolutePath().normalize();
  }

  private static String property(String name) {
    return Objects.requireNonNull(System.getProperty("benchmark." + name), name);
  }
}
