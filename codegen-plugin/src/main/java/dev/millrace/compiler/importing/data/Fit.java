package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.importing.data.Place.Sample;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How well the values of a column fit one way of reading them. */
abstract class Fit {
  /** With more misses than this, the column is plainly something else, and no more are tried. */
  private static final int FEW = 20;

  private long hits;
  private int misses;
  private @Nullable Sample firstMiss;

  /** Notes what a value needs, or returns false if it cannot be read this way. */
  abstract boolean read(String text);

  final void add(String text, Place place) {
    if (misses > FEW) {
      return;
    }
    if (read(text)) {
      hits++;
    } else if (misses++ == 0) {
      firstMiss = new Sample(place, text);
    }
  }

  final boolean fits() {
    return hits > 0 && misses == 0;
  }

  /** The first of the few values that keep the others from being read this way. */
  final Optional<Sample> stray() {
    return Optional.ofNullable(misses <= FEW && hits >= 3L * misses ? firstMiss : null);
  }
}
