package dev.millrace.runtime.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds the steps of one plan in another plan of the same job. Nearly always their {@linkplain
 * Skeleton skeletons} are equal. Where the optimizer has dropped a step from one, such as a window
 * function whose column nobody reads, the most steps are paired, and of those the most alike.
 */
final class Alignment {
  /** A step of the plan that runs, and one of the other. */
  record Pair(PlanGraph.Node real, PlanGraph.Node twin) {}

  /**
   * The best that can be made of a pair.
   *
   * @param next where to go on, before them
   */
  record Choice(boolean isMatch, double score, List<Pair> next) {}

  private final Skeleton skeleton;
  private final Predicate<PlanGraph.Node> isNeedless;
  private final Map<Pair, Choice> choices = new HashMap<>();

  /** A twin for which {@code isNeedless} holds is known to have no counterpart. */
  Alignment(Skeleton skeleton, Predicate<PlanGraph.Node> isNeedless) {
    this.isNeedless = isNeedless;
    this.skeleton = skeleton;
  }

  Choice of(Pair pair) {
    Choice known = choices.get(pair);
    if (known == null) {
      known = choose(pair);
      choices.put(pair, known);
    }
    return known;
  }

  private Choice choose(Pair pair) {
    List<PlanGraph.Node> reals = Skeleton.inputsOf(pair.real());
    List<PlanGraph.Node> twins = Skeleton.inputsOf(pair.twin());
    boolean haveOneShape = skeleton.shapeOf(pair.real()) == skeleton.shapeOf(pair.twin());
    if (!haveOneShape && isNeedless.test(pair.twin())) {
      return skipTo(new Pair(pair.real(), twins.get(0)));
    }
    List<Choice> options = new ArrayList<>();
    if (Skeleton.familyOf(pair.real()).equals(Skeleton.familyOf(pair.twin()))) {
      List<Pair> next =
          IntStream.range(0, reals.size())
              .mapToObj(
                  index ->
                      reals.size() == twins.size()
                          ? new Pair(reals.get(index), twins.get(index))
                          : best(reals.get(index), twins))
              .toList();
      double before = next.stream().mapToDouble(input -> of(input).score()).sum();
      options.add(new Choice(true, 2 + likeness(pair) + before, next));
      if (haveOneShape) {
        return options.get(0);
      }
    }
    options.add(new Choice(false, 0, List.of()));
    twins.forEach(twin -> options.add(skipTo(new Pair(pair.real(), twin))));
    reals.forEach(real -> options.add(skipTo(new Pair(real, pair.twin()))));
    return options.stream().max(Comparator.comparingDouble(Choice::score)).orElseThrow();
  }

  /** The pair of a step with the one among these that it is most like. */
  Pair best(PlanGraph.Node real, List<PlanGraph.Node> twins) {
    return twins.stream()
        .map(twin -> new Pair(real, twin))
        .max(Comparator.comparingDouble(pair -> of(pair).score()))
        .orElseThrow();
  }

  private Choice skipTo(Pair pair) {
    return new Choice(false, of(pair).score(), List.of(pair));
  }

  /** The share of their words that two descriptions have in common. */
  private static double likeness(Pair pair) {
    Set<String> common = wordsOf(pair.real());
    Set<String> all = wordsOf(pair.twin());
    common.retainAll(all);
    all.addAll(wordsOf(pair.real()));
    return common.size() / (double) all.size();
  }

  private static Set<String> wordsOf(PlanGraph.Node node) {
    return new HashSet<>(List.of(node.description().split("[\\s,()\\[\\]=]+", -1)));
  }
}
