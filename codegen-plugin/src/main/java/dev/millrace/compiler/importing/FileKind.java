package dev.millrace.compiler.importing;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.importing.avro.AvroImporter;
import dev.millrace.compiler.importing.data.CsvImporter;
import dev.millrace.compiler.importing.data.JsonImporter;
import dev.millrace.compiler.importing.script.ScriptImporter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of file that can be imported, each known by how its name ends. */
enum FileKind {
  CSV("delimited text", CsvImporter::new, "csv", "tsv", "psv", "tbl", "dat", "txt"),
  JSON("JSON objects", JsonImporter::new, "json", "jsonl", "ndjson"),
  AVRO_SCHEMA("an Avro schema", AvroImporter::new, "avsc"),
  SQL("a Flink SQL script", ScriptImporter::new, "sql"),
  ;

  private static final Pattern ENDING =
      Pattern.compile("(?i)\\.([^.]+?)(\\.(gz|gzip|bz2|deflate|xz|zst))?$");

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
    return Arrays.stream(values()).filter(kind -> kind.endings.contains(ending(file))).findFirst();
  }

  /** In lower case, and without that of a compression. */
  static String ending(Path file) {
    Matcher ending = ENDING.matcher(String.valueOf(file.getFileName()));
    return ending.find() ? ending.group(1).toLowerCase(Locale.ROOT) : "";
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
    return this == CSV || this == JSON;
  }
}
