package dev.millrace.benchmarks.race;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The results of a suite in Markdown. A ratio is a peer's median over Millrace's. */
public final class Tables {
  private final List<Result> results;
  private final List<String> contestants;
  private final List<String> peers;

  public Tables(List<Result> results) {
    this.results = results;
    this.contestants =
        results.stream()
            .flatMap(result -> Stream.of(result.samples().keySet(), result.failures().keySet()))
            .flatMap(Set::stream)
            .distinct()
            .toList();
    this.peers =
        contestants.stream().filter(name -> !name.equals(Contestant.MILLRACE.label())).toList();
  }

  /** One result in a line, for while the others are still to come. */
  public static String line(Result result) {
    Tables alone = new Tables(List.of(result));
    List<String> parts = new ArrayList<>();
    for (String name : alone.contestants) {
      String ratio = alone.peers.contains(name) ? times(result.ratio(name, Sample::seconds)) : "";
      parts.add("%s %s %s".formatted(name, seconds(name, result), ratio).strip());
    }
    return "%s %s: %s"
        .formatted(result.title().suite(), result.title().workload(), String.join(", ", parts));
  }

  public String text() {
    return Stream.of(medians(), means(), details(), failures())
        .filter(part -> !part.isEmpty())
        .collect(joining("\n"));
  }

  private String medians() {
    List<String> heading = new ArrayList<>(List.of("workload", "group", "size"));
    contestants.forEach(name -> heading.add(name + ", s"));
    peers.forEach(name -> heading.add("against " + name));
    List<List<String>> rows = new ArrayList<>();
    for (Result result : results) {
      Race.Title title = result.title();
      String size = NumberFormat.getInstance(Locale.ROOT).format(title.size());
      List<String> row = new ArrayList<>(List.of(title.workload(), title.group(), size));
      contestants.forEach(name -> row.add(seconds(name, result)));
      peers.forEach(name -> row.add(times(result.ratio(name, Sample::seconds))));
      rows.add(row);
    }
    return table(heading, rows);
  }

  private String means() {
    Map<String, List<Result>> groups =
        results.stream()
            .collect(groupingBy(result -> result.title().group(), LinkedHashMap::new, toList()));
    if (groups.size() > 1) {
      groups.put("all", results);
    }
    List<List<String>> rows = new ArrayList<>();
    groups.forEach(
        (group, members) -> {
          for (String peer : peers) {
            List<Result> both =
                members.stream()
                    .filter(result -> Double.isFinite(result.ratio(peer, Sample::seconds)))
                    .toList();
            if (!both.isEmpty()) {
              rows.add(means(group, peer, both));
            }
          }
        });
    return table(
        List.of(
            "geometric mean",
            "against",
            "workloads",
            "time",
            "worst time",
            "start-up",
            "execution",
            "peak memory"),
        rows);
  }

  private static List<String> means(String group, String peer, List<Result> results) {
    return List.of(
        group,
        peer,
        String.valueOf(results.size()),
        mean(results, peer, Sample::seconds),
        times(
            Spread.of(results.stream().mapToDouble(one -> one.ratio(peer, Sample::seconds)))
                .least()),
        mean(results, peer, Sample::startUp),
        mean(results, peer, Sample::execution),
        mean(results, peer, Sample::peakMebibytes));
  }

  private static String mean(List<Result> results, String peer, ToDoubleFunction<Sample> figure) {
    return times(
        Math.exp(
            results.stream()
                .mapToDouble(result -> Math.log(result.ratio(peer, figure)))
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN)));
  }

  private String details() {
    List<List<String>> rows = new ArrayList<>();
    for (Result result : results) {
      for (String name : result.samples().keySet()) {
        double rate = result.title().size() / result.spread(name, Sample::execution).median();
        rows.add(
            List.of(
                result.title().workload(),
                name,
                number("%.2f", result.spread(name, Sample::whole).median()),
                number("%.2f", result.spread(name, Sample::startUp).median()),
                number("%.2f", result.spread(name, Sample::execution).median()),
                // Sizes that are no count of rows, such as a scale factor, give no useful rate.
                rate < 1000 ? "" : number("%,.0f", rate),
                number("%,.0f", result.spread(name, Sample::peakMebibytes).median())));
      }
    }
    return table(
        List.of(
            "workload",
            "contestant",
            "whole process, s",
            "start-up, s",
            "execution, s",
            "rows a second",
            "peak memory, MiB"),
        rows);
  }

  private String failures() {
    List<List<String>> rows = new ArrayList<>();
    for (Result result : results) {
      result
          .failures()
          .forEach((name, why) -> rows.add(List.of(result.title().workload(), name, why)));
    }
    return table(List.of("workload", "contestant", "failure"), rows);
  }

  private static String seconds(String contestant, Result result) {
    return result.failures().containsKey(contestant)
        ? "failed"
        : result.spread(contestant, Sample::seconds).text();
  }

  private static String times(double ratio) {
    return number("%.2f×", ratio);
  }

  private static String number(String format, double value) {
    return Double.isFinite(value) ? String.format(Locale.ROOT, format, value) : "";
  }

  private static String table(List<String> heading, List<List<String>> rows) {
    return rows.isEmpty()
        ? ""
        : Stream.concat(
                Stream.of(heading, Collections.nCopies(heading.size(), "---")), rows.stream())
            .map(
                row ->
                    row.stream()
                        .map(cell -> cell.replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |\n")))
            .collect(joining());
  }
}
