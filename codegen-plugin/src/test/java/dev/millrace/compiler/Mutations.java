package dev.millrace.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The slips that people make while they edit a spec. */
final class Mutations {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\w$.-]+");
  private static final List<String> STRANGERS =
      List.of(
          "0",
          "-1",
          "1e400",
          "99999999999999999999",
          "1ms",
          "400d",
          "null",
          "true",
          "''",
          "\"\"",
          "[]",
          "{}",
          "\"*\"",
          "${data}",
          "${nothing}",
          "rejects",
          "orders",
          "rates",
          "at",
          "id",
          "price",
          "window_start",
          "window_end",
          "window_time",
          "count(*)",
          "PROCTIME()",
          "now",
          "NULL",
          "reject",
          "drop",
          "session",
          "hop",
          "cumulate",
          "left",
          "full",
          "semi",
          "anti",
          "cross",
          "last",
          "first",
          "batch",
          "streaming",
          "STRING",
          "ARRAY<INT>",
          "TIMESTAMP_LTZ(3)",
          "datagen",
          "kafka",
          "json",
          "select",
          "金额",
          "class",
          "DESC",
          "DISTINCT",
          "OVER ()");
  private static final List<String> KEYS =
      List.of(
          "distinct: true",
          "limit: 2",
          "late: reject",
          "late: drop",
          "state-ttl: 1h",
          "order-by: [at]",
          "order-by: [id DESC]",
          "except: [at]",
          "except: [id]",
          "group-by: [id]",
          "group-by: [at]",
          "aggregate: {n: count(*)}",
          "window: {size: 1h}",
          "window: {type: session, gap: 1s}",
          "as: x",
          "deduplicate: {key: [id]}",
          "deduplicate: {key: [id], keep: last}",
          "top: {n: 1, order-by: [id]}",
          "where: \"false\"",
          "select: [\"*\", p: PROCTIME()]",
          "checks: {any: id > 0}",
          "join: [{with: rates, type: cross}]",
          "unnest: {of: \"ARRAY[1, 2]\", as: n}",
          "primary-key: [id]",
          "watermark: {on: at}");
  private static final String SYMBOLS = " \t:,-'\"`[]{}()*&!|>#$%\\";

  private final Random random;

  Mutations(Random random) {
    this.random = random;
  }

  String of(String spec) {
    List<String> lines = new ArrayList<>(spec.lines().toList());
    int at = 2 + random.nextInt(lines.size() - 2);
    String line = lines.get(at);
    int place = random.nextInt(line.length() + 1);
    switch (random.nextInt(12)) {
      case 0, 1 -> lines.remove(at);
      case 2 -> lines.add(at, any(lines));
      case 3 ->
          lines.set(
              at,
              line.substring(0, place)
                  + SYMBOLS.charAt(random.nextInt(SYMBOLS.length()))
                  + line.substring(place));
      case 4 ->
          lines.set(
              at,
              line.substring(0, place)
                  + line.substring(Math.min(line.length(), place + 1 + random.nextInt(3))));
      case 5, 6 ->
          lines.set(at, withWord(line, any(WORD.matcher(spec).results().toList()).group()));
      case 7, 8 -> lines.set(at, withWord(line, any(STRANGERS)));
      default ->
          lines.add(
              any(
                  IntStream.range(0, lines.size())
                      .filter(
                          index ->
                              index == at || lines.get(index).matches(" {4}(from|connector): .*"))
                      .boxed()
                      .toList()),
              "    " + any(KEYS));
    }
    return String.join("\n", lines) + "\n";
  }

  /** Mostly a value, since a wrong key gets no further than the reader. */
  private String withWord(String line, String word) {
    List<MatchResult> words =
        WORD.matcher(line)
            .results()
            .filter(found -> !line.startsWith(":", found.end()) || random.nextInt(4) == 0)
            .toList();
    if (words.isEmpty()) {
      return line + " " + word;
    }
    MatchResult replaced = any(words);
    return line.substring(0, replaced.start()) + word + line.substring(replaced.end());
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
