package dev.millrace.compiler.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** The choices that a seed makes. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    // The first numbers from neighbouring seeds are alike.
    random = new Random(new Random(seed).nextLong());
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String oneOf(String... choices) {
    return pick(List.of(choices));
  }

  <T> Optional<T> any(List<T> choices, Predicate<T> fits) {
    List<T> fitting = choices.stream().filter(fits).toList();
    return fitting.isEmpty() ? Optional.empty() : Optional.of(pick(fitting));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> shuffled = new ArrayList<>(items);
    Collections.shuffle(shuffled, random);
    return shuffled;
  }

  /** Different items in any order, fewer than asked for only if there are no more. */
  <T> List<T> some(List<T> items, int least, int most) {
    return new ArrayList<>(
        shuffled(items).subList(0, Math.min(items.size(), between(least, most))));
  }
}
