package dev.millrace.compiler.importing;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The kinds of file that can be imported, each known by how its name ends. */
enum FileKind {
  ;

  private static final Pattern ENDING =
      Pattern.compile("(?i)\\.([^.]+?)(\\.(gz|bz2|deflate|xz|zst))?$");

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor's reference has no state.
  private final Supplier<Importer> importer;

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<String> endings;

  FileKind(String description, Supplier<Importer> importer, String... endings) {
    this.description = description;
    this.importer = importer;
    this.endings = List.of(endings);
  }

  static Optional<FileKind> of(Path file) {
    return ENDING
        .matcher(String.valueOf(file.getFileName()))
        .results()
        .map(ending -> ending.group(1).toLowerCase(Locale.ROOT))
        .flatMap(ending -> Arrays.stream(values()).filter(kind -> kind.endings.contains(ending)))
        .findFirst();
  }

  /** The file's name without the ending that gives its kind. */
  static String stem(Path file) {
    return ENDING.matcher(String.valueOf(file.getFileName())).replaceFirst("");
  }

  static String choices() {
    return Arrays.stream(values())
        .map(kind -> kind.description + " (." + String.join(", .", kind.endings) + ")")
        .collect(joining("\n"));
  }

  Importer importer() {
    return importer.get();
  }

  /** Whether a folder of such files is one table, and not a spec for each. */
  boolean isData() {
    return name().equals("CSV") || name().equals("JSON");
  }
}
