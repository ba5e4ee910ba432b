package dev.millrace.benchmarks.race;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Each contestant's runs of a workload, or why it has none. */
public record Result(
    Race.Title title, Map<String, List<Sample>> samples, Map<String, String> failures) {
  Spread spread(String contestant, ToDoubleFunction<Sample> figure) {
    return Spread.of(samples.getOrDefault(contestant, List.of()).stream().mapToDouble(figure));
  }

  /** How many times a peer's median is Millrace's, or NaN if either is missing. */
  double ratio(String peer, ToDoubleFunction<Sample> figure) {
    return spread(peer, figure).median() / spread(Contestant.MILLRACE.label(), figure).median();
  }
}
