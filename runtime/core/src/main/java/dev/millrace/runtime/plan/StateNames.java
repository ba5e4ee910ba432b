package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.upgrade.Owner;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a job has declared that names its state: who keeps it, under which name, and about what
 * data.
 */
public final class StateNames {
  private final Map<String, Owner> keepers = new LinkedHashMap<>();
  private final Map<Owner, String> firstNames = new HashMap<>();
  private final Map<Owner, String> addresses = new HashMap<>();

  public void renamed(Owner owner, String firstName) {
    firstNames.put(owner, firstName);
  }

  /**
   * Says which data a source's or sink's state is about. A sink that has no state has no address.
   */
  public void locate(Owner table, String address) {
    addresses.put(table, address);
  }

  /** The name that its state goes by. */
  public String firstName(Owner owner) {
    return firstNames.getOrDefault(owner, owner.name());
  }

  Optional<String> address(Owner table) {
    return Optional.ofNullable(addresses.get(table));
  }

  /** Each keeper comes after those that it reads. */
  void keeps(String anchor, Owner owner) {
    keepers.putIfAbsent(anchor, owner);
  }

  /** Tells each step of a plan, which still has its anchors, the first keeper that it leads to. */
  void claim(PlanGraph graph) {
    Map<String, PlanGraph.Node> anchors = StreamingEdits.anchorsOf(graph);
    keepers.forEach((anchor, owner) -> claim(requireNonNull(anchors.get(anchor)), owner));
    graph.sinks().stream()
        .filter(sink -> !anchors.containsValue(sink))
        .sorted(Comparator.comparing(PlanGraph.Node::tableName))
        .forEach(sink -> claim(sink, new Owner(Owner.Kind.SINK, sink.tableName())));
  }

  private static void claim(PlanGraph.Node step, Owner owner) {
    if (step.owner == null) {
      step.owner = owner;
      step.inputs.forEach(input -> claim(input, owner));
    }
  }
}
