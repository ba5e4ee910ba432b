package dev.millrace.compiler.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.ParamSpec;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the specs in a directory, and adds to each what it includes. */
public final class SpecFiles {
  private final Path project;
  private final Problems problems;
  private final Map<Path, Optional<Spec>> files = new TreeMap<>();
  private final Map<String, List<SourceFile>> partsByPath = new HashMap<>();

  /**
   * Starts with no file read.
   *
   * @param project paths in messages are relative to this
   */
  public SpecFiles(Path project, Problems problems) {
    this.project = project.toAbsolutePath().normalize();
    this.problems = problems;
  }

  /** The pipelines in the directory and below it, by path. */
  public List<Spec> pipelines(Path directory) {
    return pipelines(yamlFiles(directory.toAbsolutePath().normalize()));
  }

  /** The pipelines in files, whose paths are absolute. */
  public List<Spec> pipelines(List<Path> paths) {
    List<Spec> pipelines = new ArrayList<>();
    Map<String, Text> names = new HashMap<>();
    for (Path path : paths) {
      Optional<Spec> spec = file(path);
      if (spec.isPresent() && !path.getFileName().toString().startsWith("_")) {
        Text name = spec.get().name();
        problems.check(() -> claim(names, "pipeline", pipelineName(name)));
        pipelines.add(new Inclusion(path, spec.get()).merged());
      }
    }
    return pipelines;
  }

  /** The files that one of these pipelines is made of, its own last. */
  public List<SourceFile> partsOf(Spec pipeline) {
    return requireNonNull(partsByPath.get(pipeline.file().path()));
  }

  /** Every file that has been read, or looked for. */
  public Set<Path> paths() {
    return files.keySet();
  }

  /** The name is typed on command lines, and names the job's state folder. */
  public static Text pipelineName(Text name) {
    if (!name.value().matches("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M} ._-]{0,79}")) {
      throw ProblemKind.BAD_VALUE
          .at(name.location(), "'" + name + "' cannot be the name of a pipeline")
          .hint(
              "give a 'name' of up to 80 letters, digits, spaces, '.', '_' and '-' that starts with a letter or digit")
          .abandon();
    }
    return name;
  }

  static List<Path> yamlFiles(Path directory) {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(
              path ->
                  path.getFileName().toString().matches("(?i)[^.].*\\.ya?ml")
                      && Files.isRegularFile(path))
          .sorted(Comparator.comparing(path -> path.toString().replace(File.separatorChar, '/')))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Spec> file(Path path) {
    return files.computeIfAbsent(
        path,
        unused ->
            problems.attempt(
                () ->
                    SpecReader.read(
                        SourceFile.read(path, SourceFile.shown(project, path)), problems)));
  }

  private static void claim(Map<String, Text> names, String what, Text name) {
    Text earlier = names.putIfAbsent(name.value(), name);
    if (earlier != null) {
      throw ProblemKind.NAME_CLASH
          .at(name.location(), "there is another " + what + " named '" + name + "'")
          .hint("it is at " + earlier.location())
          .abandon();
    }
  }

  /** One pipeline, while its includes are followed. A file that is reached twice is added once. */
  private final class Inclusion {
    private final Spec root;
    private final List<Path> trail = new ArrayList<>();
    private final Map<Path, Spec> parts = new LinkedHashMap<>();
    private boolean isComplete = true;

    Inclusion(Path path, Spec root) {
      this.root = root;
      follow(path, root);
      partsByPath.put(root.file().path(), parts.values().stream().map(Spec::file).toList());
    }

    private void follow(Path path, Spec spec) {
      trail.add(path);
      for (Text include : spec.includes()) {
        Optional<Path> target = problems.attempt(() -> locate(path, include));
        Optional<Spec> included = target.flatMap(SpecFiles.this::file);
        isComplete &= included.isPresent();
        if (included.isPresent() && !parts.containsKey(target.get())) {
          follow(target.get(), included.get());
        }
      }
      trail.remove(trail.size() - 1);
      parts.put(path, spec);
      isComplete &= spec.isComplete();
    }

    private Path locate(Path from, Text include) {
      Path target;
      try {
        target = from.resolveSibling(include.value()).normalize();
      } catch (InvalidPathException e) {
        throw ProblemKind.UNKNOWN_INCLUDE
            .at(include.location(), "this is not a path: " + e.getReason())
            .abandon();
      }
      if (!Files.isRegularFile(target)) {
        Path folder = requireNonNull(from.getParent());
        List<String> others =
            yamlFiles(folder).stream()
                .filter(other -> !other.equals(from))
                .map(other -> folder.relativize(other).toString())
                .toList();
        throw ProblemKind.UNKNOWN_INCLUDE
            .at(include.location(), "no file '" + include + "' to include")
            .hint(Suggestions.hint(include.value(), others))
            .abandon();
      }
      if (trail.contains(target)) {
        String cycle =
            Stream.concat(trail.stream().skip(trail.indexOf(target)), Stream.of(target))
                .map(path -> path.getFileName().toString())
                .collect(joining(" -> "));
        throw ProblemKind.CYCLE
            .at(include.location(), "the includes form a cycle: " + cycle)
            .abandon();
      }
      return target;
    }

    Spec merged() {
      Spec.Definitions definitions =
          new Spec.Definitions(
              distinct("param", Spec.Definitions::params, ParamSpec::name),
              distinct("function", Spec.Definitions::functions, Named::name),
              distinct("source or view", Spec.Definitions::relations, RelationSpec::name));
      Set<String> unreadable =
          parts.values().stream()
              .flatMap(part -> part.unreadable().stream())
              .collect(Collectors.toSet());
      return root.with(definitions, unreadable, isComplete);
    }

    private <T> List<T> distinct(
        String what, Function<Spec.Definitions, List<T>> section, Function<T, Text> name) {
      Map<String, Text> names = new HashMap<>();
      return problems.eachThatWorks(
          parts.values().stream()
              .flatMap(part -> section.apply(part.definitions()).stream())
              .toList(),
          definition -> {
            claim(names, what, name.apply(definition));
            return definition;
          });
    }
  }
}
