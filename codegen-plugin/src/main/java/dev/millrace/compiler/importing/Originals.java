package dev.millrace.compiler.importing;

import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.resolve.UserFunctions;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;

/** Finds what the path of a request stands for: one spec, or one for each script in a folder. */
final class Originals {
  record Found(Original original, FileKind kind) {}

  private static final int LONGEST_NAME = 80;

  private final ImportRequest request;
  private final UserFunctions functions;
  private final Path project;
  private final Path from;

  Originals(ImportRequest request, UserFunctions functions) {
    this.request = request;
    this.functions = functions;
    this.project = request.project().projectDirectory().toAbsolutePath().normalize();
    this.from = project.resolve(request.from()).normalize();
  }

  List<Found> find() {
    if (!Files.exists(from)) {
      throw problem("there is no such file or folder").abandon();
    } else if (!Files.isDirectory(from)) {
      FileKind kind =
          FileKind.of(from)
              .orElseThrow(() -> unknown("the name does not end as that of a kind of file"));
      return List.of(new Found(original(from), kind));
    }
    List<Path> files = files().stream().filter(file -> FileKind.of(file).isPresent()).toList();
    if (!files.stream().allMatch(Originals::mayBeProse)) {
      files = files.stream().filter(file -> !mayBeProse(file)).toList();
    }
    List<FileKind> kinds =
        files.stream().flatMap(file -> FileKind.of(file).stream()).distinct().sorted().toList();
    if (kinds.isEmpty()) {
      throw unknown("the folder holds no kind of file");
    } else if (kinds.size() > 1) {
      throw problem("the folder holds several kinds of file: " + StringUtils.join(kinds, ", "))
          .hint("import one file, or a folder of one kind")
          .abandon();
    } else if (kinds.get(0).isData()) {
      return List.of(new Found(original(from, files), kinds.get(0)));
    } else if (request.name() != null && files.size() > 1) {
      throw problem("each of the %d files in the folder becomes a spec".formatted(files.size()))
          .hint("leave out -Dpipeline, or import one file")
          .abandon();
    }
    return files.stream().map(file -> new Found(original(file), kinds.get(0))).toList();
  }

  /** Such as a README.txt beside the data or the scripts. */
  private static boolean mayBeProse(Path file) {
    return FileKind.ending(file).equals("txt");
  }

  private List<Path> files() {
    try (Stream<Path> paths = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(Files::isRegularFile).filter(this::isVisible).sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw problem("the folder cannot be read: " + e.getMessage()).abandon();
    }
  }

  private boolean isVisible(Path file) {
    return StreamSupport.stream(from.relativize(file).spliterator(), false)
        .noneMatch(part -> part.toString().matches("\\..*|_[^=]*"));
  }

  private Original original(Path file) {
    return original(file, List.of(file));
  }

  private Original original(Path path, List<Path> files) {
    String shown =
        path.startsWith(project)
            ? StringUtils.defaultIfEmpty(SourceFile.shown(project, path), ".")
            : path.toString().replace(File.separatorChar, '/');
    String name = Objects.requireNonNullElseGet(request.name(), () -> nameOf(path));
    List<String> endings = files.stream().map(FileKind::ending).distinct().sorted().toList();
    return new Original(path, endings, shown, name, request.options(), functions);
  }

  /** A name that can be typed without quotes. */
  private static String nameOf(Path path) {
    String stem =
        Files.isDirectory(path) ? String.valueOf(path.getFileName()) : FileKind.stem(path);
    String name =
        stem.replaceAll("[^\\p{L}\\p{N}\\p{M}._-]+", "-").replaceFirst("^[\\p{M}._-]+", "");
    return StringUtils.defaultIfEmpty(
        StringUtils.stripEnd(StringUtils.left(name, LONGEST_NAME), ".-"), "imported");
  }

  private RuntimeException unknown(String what) {
    return problem(what + " that can be imported").hint(FileKind.choices()).abandon();
  }

  private Problem problem(String message) {
    return ProblemKind.CANNOT_IMPORT.at(original(from).start(), message);
  }
}
