package dev.millrace.testkit.script;

import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.runtime.wiring.Wiring.Part;
import dev.millrace.runtime.wiring.Wiring.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one test needs of each source and view: all that the sinks need, and the relations that it
 * watches. A view that is given rows needs nothing of its inputs.
 */
public final class Demand {
  private final Set<String> given;
  private final Map<String, Integer> readers = new HashMap<>();
  private final Set<String> versioned = new HashSet<>();
  private final Set<String> lookedUp = new HashSet<>();
  private final Set<String> apart = new HashSet<>();
  private final Set<String> whole;

  public Demand(Subject subject, Set<String> given, Set<String> watched) {
    this.given = given;
    this.whole = new HashSet<>(watched);
    subject.wiring().sinks().forEach(sink -> readers.merge(sink.from(), 1, Integer::sum));
    watched.forEach(name -> readers.merge(name, 1, Integer::sum));
    List<Part> parts = new ArrayList<>(subject.parts().values());
    Collections.reverse(parts);
    for (Part part : parts) {
      if (part.is(Trait.REJECTS) && readers.containsKey(Subject.REJECTS)) {
        readers.putIfAbsent(part.name(), 0);
      }
      if (!given.contains(part.name())) {
        part.uses().forEach(use -> pass(part.name(), use));
      }
    }
  }

  private void pass(String view, Wiring.Use use) {
    if (whole.contains(view)) {
      whole.add(use.relation());
    }
    if (lookedUp.contains(view)) {
      lookedUp.add(use.relation());
    }
    int times = (readers.containsKey(view) ? 1 : 0) + (versioned.contains(view) ? 1 : 0);
    if (times > 0) {
      if (use.apart()) {
        apart.add(use.relation());
      }
      switch (use.access()) {
        case ROWS -> readers.merge(use.relation(), times, Integer::sum);
        case VERSIONS -> versioned.add(use.relation());
        case LOOKUP -> lookedUp.add(use.relation());
      }
    }
  }

  public boolean reaches(String relation) {
    return isScanned(relation) || versioned.contains(relation) || lookedUp.contains(relation);
  }

  public boolean isScanned(String relation) {
    return readers.containsKey(relation);
  }

  /** Whether its rows come from the test. */
  public boolean isFed(Part part) {
    return part.is(Trait.SOURCE) || given.contains(part.name());
  }

  public boolean isShared(Part part) {
    return part.is(Trait.SHARED)
        || readers.getOrDefault(part.name(), 0) > 1
        || apart.contains(part.name());
  }

  /** The columns to compute, or none for all of them. */
  public List<String> narrowedTo(Part part) {
    return whole.contains(part.name()) ? List.of() : part.narrowedTo();
  }
}
