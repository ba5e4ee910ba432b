package dev.millrace.testkit.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.LooseName;
import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RowBuilder;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.TextFormat;
import dev.millrace.runtime.format.Utf8Text;
import dev.millrace.runtime.format.csv.Csv;
import dev.millrace.runtime.format.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.MappingIterator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;

/** Reads the rows of a test from a file, as a source with Millrace's format would. */
public final class DataFile {
  private static final Pattern KIND =
      Pattern.compile("(?i).*\\.(?:(csv|tsv|txt)|json|jsonl|ndjson)");

  private final String name;
  private final byte[] text;
  private final Columns columns;
  private final boolean isCsv;
  private final RecordFormat format;
  private final RowShape shape;

  private DataFile(String name, byte[] text, Columns columns, TextFormat kind) {
    this.name = name;
    this.text = text;
    this.columns = columns;
    this.isCsv = kind instanceof Csv;
    ResolvedSchema schema =
        ResolvedSchema.physical(
            columns.names(),
            columns.names().stream()
                .map(column -> TypeConversions.fromLogicalToDataType(columns.type(column)))
                .toList());
    Configuration settings = new Configuration();
    settings.set(TableConfigOptions.LOCAL_TIME_ZONE, columns.zone().getId());
    CatalogTable table = CatalogTable.newBuilder().schema(Schema.newBuilder().build()).build();
    this.format =
        kind.reader(
            new FactoryUtil.DefaultDynamicTableContext(
                ObjectIdentifier.of("test", "test", "test"),
                new ResolvedCatalogTable(table, schema),
                Map.of(),
                settings,
                DataFile.class.getClassLoader(),
                true),
            Configuration.fromMap(Map.of("decimal-separator", ".")));
    this.shape =
        new RowShape(
            (RowType) schema.toPhysicalRowDataType().getLogicalType(),
            IntStream.range(0, schema.getColumnCount()).toArray(),
            0);
  }

  /**
   * A column that the file lacks is {@code NULL}.
   *
   * @param name the file as messages show it
   */
  public static List<TextRow> read(Path file, String name, Columns columns) {
    Matcher kind = KIND.matcher(name);
    if (!kind.matches()) {
      throw new Mistake(
          "'" + name + "' is not the name of a .csv or .json file", "write rows as a list");
    }
    try {
      TextFormat format = kind.group(1) != null ? new Csv() : new Json();
      return new DataFile(name, Files.readAllBytes(file), columns, format).rows();
    } catch (NoSuchFileException e) {
      throw new Mistake("there is no file '" + name + "'", "it would be " + file.toAbsolutePath());
    } catch (IOException | BrokenInput | ValidationException e) {
      throw new Mistake(name + ": " + Columns.withoutAdvice(String.valueOf(e.getMessage())), "");
    }
  }

  private List<TextRow> rows() throws IOException, BrokenInput {
    Layout layout = layout();
    RecordScanner records =
        new RecordScanner(text, layout.data(), layout.framing(), format.sizeLimit());
    RowBuilder builder = new RowBuilder(shape, new Origin("", name), Map.of(), new SimpleCounter());
    List<TextRow> rows = new ArrayList<>();
    try {
      while (records.next()) {
        RowData row = builder.build(layout.decoder(), records, records.line());
        if (row != null) {
          rows.add(columns.print(row));
        }
      }
    } catch (BrokenInput e) {
      throw new Mistake(name + ", line " + records.line() + ": " + e.getMessage(), "");
    } catch (DataException e) {
      String message = String.valueOf(e.getMessage());
      throw new Mistake(Columns.withoutAdvice(message.substring(message.indexOf(name))), "");
    }
    if (!rows.isEmpty()
        && rows.stream().flatMap(row -> row.cells().values().stream()).allMatch(Objects::isNull)) {
      throw noColumns();
    }
    checkSpelling(layout, rows);
    return rows;
  }

  /** A file may have other columns, but one that is nearly a column without values is a slip. */
  private void checkSpelling(Layout layout, List<TextRow> rows) throws IOException {
    Set<String> written = new TreeSet<>();
    if (isCsv) {
      List<String> head = new String(text, 0, (int) layout.data().offset(), UTF_8).lines().toList();
      head.stream()
          .skip(Math.max(0, head.size() - 1))
          .forEach(
              header ->
                  written.addAll(List.of(header.replaceAll("[\"\\uFEFF]", "").split("[,;\t|]"))));
    } else {
      try (MappingIterator<JsonNode> objects =
          new ObjectMapper().readerFor(JsonNode.class).readValues(text)) {
        objects.readAll().forEach(object -> object.fieldNames().forEachRemaining(written::add));
      }
    }
    Set<String> known = columns.names().stream().map(LooseName::of).collect(toSet());
    for (String column : columns.names()) {
      boolean isAbsent =
          rows.stream().allMatch(row -> row.cells().get(column) == null)
              && written.stream().map(LooseName::of).noneMatch(LooseName.of(column)::equals);
      for (String other : written) {
        if (isAbsent
            && !known.contains(LooseName.of(other))
            && LevenshteinDistance.getDefaultInstance()
                    .apply(LooseName.of(other), LooseName.of(column))
                <= Math.min(2, (column.length() - 1) / 3)) {
          throw new Mistake(
              "%s has '%s', which is no column".formatted(name, other.strip()),
              "did you mean '" + column + "'?");
        }
      }
    }
  }

  /** A header is known by the columns that it names, so those are found first, one at a time. */
  private Layout layout() throws IOException, BrokenInput {
    Set<String> absent = new HashSet<>(columns.names());
    for (String column : columns.names()) {
      absent.remove(column);
      try {
        layoutWithout(absent);
      } catch (BrokenInput e) {
        if (!String.valueOf(e.getMessage()).startsWith("no header names")) {
          throw e;
        }
        absent.add(column);
      }
    }
    if (absent.size() == columns.names().size()) {
      throw noColumns();
    }
    return layoutWithout(absent);
  }

  private Layout layoutWithout(Set<String> absent) throws IOException, BrokenInput {
    RecordScanner.Position start = Utf8Text.start(text);
    InputStream rest = new ByteArrayInputStream(text, (int) start.offset(), text.length);
    return format.ofFile(rest, start, shape, absent);
  }

  private Mistake noColumns() {
    return new Mistake(
        name + " has a value for none of the columns",
        "its header or its keys name any of " + String.join(", ", columns.names()));
  }
}
