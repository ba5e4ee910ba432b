package dev.millrace.compiler.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The relations drawn so far, which later views are drawn over. */
final class Catalog {
  private static final int MOST_ROWS = 150;
  private static final int MOST_DEPTH = 4;

  final Dice dice;
  final Oracle oracle;
  private final List<Relation> readable = new ArrayList<>();
  private final List<Relation> views = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();

  Catalog(Dice dice, Oracle oracle) {
    this.dice = dice;
    this.oracle = oracle;
  }

  String name(String prefix) {
    return prefix + names.merge(prefix, 1, Integer::sum);
  }

  List<Relation> views() {
    return views;
  }

  /** Lets any later view read this. */
  void offer(Relation relation) {
    readable.add(relation);
  }

  Relation any() {
    return any(unused -> true);
  }

  Relation any(Predicate<Relation> fits) {
    return dice.any(readable, some -> some.depth() < MOST_DEPTH && fits.test(some)).orElseThrow();
  }

  /** Keeps a view for later ones to read, though seldom one with hardly a row. */
  Optional<Relation> add(Draft draft) {
    Optional<Relation> view = addUnread(draft);
    view.filter(kept -> oracle.count("FROM " + kept.name()) > 2 || dice.chance(30))
        .ifPresent(this::offer);
    return view;
  }

  /** Keeps a view unless it is large. Most empty ones go too, as they show little. */
  Optional<Relation> addUnread(Draft draft) {
    int rows = oracle.count(draft.sql());
    if (rows > MOST_ROWS || (rows == 0 && dice.chance(90))) {
      return Optional.empty();
    }
    Relation view = draft.named(name("v"));
    oracle.define(view.name(), view.sql());
    views.add(view);

    return Optional.of(view);
  }
}
