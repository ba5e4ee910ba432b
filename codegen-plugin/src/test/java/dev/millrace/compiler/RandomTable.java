package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** A table of random values, and a file that holds them as some program might write it. */
final class RandomTable {
  private static final List<String> NAMES =
      List.of(
          "id",
          "Unit Price",
          "order",
          "金额",
          "a.b",
          "x: y",
          "it's",
          "a,b",
          "c;d",
          "null",
          "#n",
          "q\"r",
          "p${q}");
  private static final List<String> TEXTS =
      List.of(
          "tea",
          "a, b",
          "c; d",
          "e|f",
          "g\th",
          "two\nlines",
          "5\" disk",
          "Köln",
          "苹果",
          " x ",
          "'q'",
          "7up");

  private enum Kind {
    TEXT("STRING"),
    CODE("STRING"),
    LONG_ID("STRING"),
    COUNT("INT"),
    LARGE("BIGINT"),
    AMOUNT("DECIMAL(18, 2)"),
    MEASURE("DOUBLE"),
    TRUTH("BOOLEAN"),
    DAY("DATE"),
    MOMENT("TIMESTAMP(3)"),
    INSTANT("TIMESTAMP_LTZ(3)");

    final String type;

    Kind(String type) {
      this.type = type;
    }
  }

  /** A value as it is written, and as a job prints it. */
  private record Cell(String written, String printed, boolean isJsonString) {}

  private final Random random;
  private final boolean isJson;
  private final String delimiter;
  private final boolean hasDecimalComma;
  private final boolean hasHeader;
  private final String datePattern;
  private final List<Kind> kinds = new ArrayList<>();
  private final List<String> names = new ArrayList<>(NAMES);
  private final List<List<Cell>> rows = new ArrayList<>();

  RandomTable(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    isJson = random.nextInt(3) == 0;
    delimiter = pick(List.of(",", ";", "\t", "|"));
    hasDecimalComma = !isJson && random.nextBoolean();
    hasHeader = random.nextInt(4) > 0;
    datePattern = pick(List.of("yyyy-MM-dd", "dd.MM.yyyy", "M/d/yyyy", "d MMM yyyy"));
    // A table of nothing but text does not show whether it has a header.
    kinds.add(Kind.COUNT);
    random
        .ints(random.nextInt(1, 8), 0, Kind.values().length)
        .forEach(index -> kinds.add(Kind.values()[index]));
    Collections.shuffle(kinds, random);
    Collections.shuffle(names, random);
    int count = random.nextInt(3, 30);
    for (int row = 0; row < count; row++) {
      boolean isTelling = row == count - 1;
      rows.add(
          kinds.stream()
              .map(
                  kind ->
                      !isTelling && kind != Kind.COUNT && random.nextInt(6) == 0
                          ? null
                          : cell(kind, isTelling))
              .toList());
    }
  }

  String fileName() {
    return isJson ? "t.json" : "t.csv";
  }

  List<String> types() {
    return kinds.stream().map(kind -> kind.type).toList();
  }

  List<String> printed() {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(cell -> cell == null ? "null" : cell.printed())
                    .collect(joining(", ", "t> +I[", "]")))
        .toList();
  }

  String text() {
    String end = pick(List.of("\n", "\r\n"));
    String mark = pick(List.of("", "", "\uFEFF"));
    if (isJson) {
      List<String> objects = rows.stream().map(this::object).toList();
      return mark
          + (random.nextBoolean()
              ? String.join(end, objects)
              : "[" + String.join("," + end, objects) + "]");
    }
    boolean quotesAll = random.nextInt(4) == 0;
    String ending = random.nextInt(5) == 0 ? delimiter + end : end;
    List<List<String>> lines = new ArrayList<>();
    if (hasHeader) {
      mark +=
          pick(
              List.of(
                  "",
                  "",
                  "Sales, 2024" + end + end,
                  "Report" + delimiter.repeat(kinds.size() - 1) + end));
      lines.add(names.subList(0, kinds.size()));
    }
    rows.forEach(
        row -> lines.add(row.stream().map(cell -> cell == null ? "" : cell.written()).toList()));
    return mark
        + lines.stream()
            .map(
                line ->
                    line.stream().map(cell -> quoted(cell, quotesAll)).collect(joining(delimiter))
                        + ending)
            .collect(joining());
  }

  private String quoted(String cell, boolean always) {
    return !cell.isEmpty() && (always || cell.contains(delimiter) || cell.matches("(?s).*[\"\n].*"))
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }

  private String object(List<Cell> row) {
    return IntStream.range(0, row.size())
        .mapToObj(
            index -> {
              Cell cell = row.get(index);
              String value =
                  cell == null
                      ? "null"
                      : cell.isJsonString() ? string(cell.written()) : cell.written();
              return string(names.get(index)) + ": " + value;
            })
        .collect(joining(", ", "{", "}"));
  }

  private static String string(String text) {
    return '"' + StringEscapeUtils.escapeJson(text) + '"';
  }

  /** Only the last row is sure to have the value that tells the column's type. */
  private Cell cell(Kind kind, boolean isTelling) {
    LocalDate day =
        LocalDate.ofEpochDay(random.nextInt(30_000))
            .withDayOfMonth(isTelling ? 25 : random.nextInt(1, 29));
    LocalDateTime moment = day.atStartOfDay().plusSeconds(random.nextInt(86_400));
    return switch (kind) {
      case TEXT -> same(pick(TEXTS), true);
      case CODE -> same((isTelling ? "0" : "") + random.nextInt(1000, 9999), true);
      case LONG_ID ->
          same((isTelling ? "9876543210987" : "1") + random.nextInt(10_000_000, 99_999_999), true);
      case COUNT -> same(String.valueOf(random.nextInt(-1500, 1500)), false);
      case LARGE ->
          same(
              String.valueOf(isTelling ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64)),
              false);
      case AMOUNT -> {
        BigDecimal amount = BigDecimal.valueOf(random.nextLong(-9_999_999, 9_999_999), 2);
        DecimalFormatSymbols symbols =
            new DecimalFormatSymbols(hasDecimalComma ? Locale.GERMANY : Locale.US);
        String pattern = isJson || random.nextBoolean() ? "0.00" : "#,##0.00";
        yield new Cell(
            new DecimalFormat(pattern, symbols).format(amount), amount.toPlainString(), false);
      }
      case MEASURE -> {
        String value =
            String.valueOf(
                random.nextDouble() * Math.pow(10, isTelling ? -20 : random.nextInt(-8, 30)));
        yield new Cell(hasDecimalComma ? value.replace('.', ',') : value, value, false);
      }
      case TRUTH -> same(String.valueOf(random.nextBoolean()), false);
      case DAY ->
          new Cell(
              DateTimeFormatter.ofPattern(datePattern, Locale.US).format(day),
              day.toString(),
              true);
      case MOMENT ->
          new Cell(
              DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.US).format(moment),
              moment.toString(),
              true);
      case INSTANT -> {
        Instant instant = moment.toInstant(ZoneOffset.UTC).plusMillis(random.nextInt(1000));
        yield new Cell(
            instant.atOffset(ZoneOffset.ofHours(random.nextInt(-9, 10))).toString(),
            instant.toString(),
            true);
      }
    };
  }

  private static Cell same(String text, boolean isJsonString) {
    return new Cell(text, text, isJsonString);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
