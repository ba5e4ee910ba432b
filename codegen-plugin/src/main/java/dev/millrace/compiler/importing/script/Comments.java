package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Carries a script's comments over to the entries that their SQL became. The spec is put together
 * twice: once to learn which places have an entry, and once with the comments.
 */
final class Comments {
  private static final Pattern COMMENT =
      Pattern.compile("(?s)(?:--+|//)([^\\n]*)|/\\*(\\+?)\\**(.*?)\\*/");

  /**
   * One comment.
   *
   * @param isRemark whether it ends a line that has SQL on it
   */
  private record Comment(String text, boolean isRemark) {}

  private final Script script;
  private final Set<Location> places = new LinkedHashSet<>();
  private final Map<Location, List<Comment>> byPlace = new HashMap<>();

  Comments(Script script) {
    this.script = script;
  }

  /** Gives the last entry of a group the comments on the SQL at this place. */
  void attach(Node.Group<?> group, @Nullable Location place) {
    if (place == null) {
      return;
    }
    places.add(place);
    for (Comment comment : Objects.requireNonNullElse(byPlace.remove(place), List.<Comment>of())) {
      if (comment.isRemark()) {
        group.remark(comment.text());
      } else {
        group.comment(comment.text());
      }
    }
  }

  /**
   * Gives each comment to the smallest place that has been attached and holds its SQL.
   *
   * @param skipped SQL whose comments need no place, since it is kept with them or left out
   */
  void distribute(List<Location> skipped) {
    for (int next = 0; next <= script.tokens().size(); next++) {
      Location gap = script.gapBefore(next);
      Matcher comment = COMMENT.matcher(gap.text());
      while (comment.find()) {
        boolean isRemark = next > 0 && !gap.text().substring(0, comment.start()).contains("\n");
        int token = isRemark ? next - (script.word(next - 1).matches("[,;]") ? 2 : 1) : next;
        int offset = script.gapBefore(Math.max(0, token)).end();
        int own = gap.start() + comment.start();
        if (!"+".equals(comment.group(2)) && skipped.stream().noneMatch(sql -> holds(sql, own))) {
          String text = comment.group(1) != null ? comment.group(1) : comment.group(3);
          List<Comment> lines =
              text.lines()
                  .map(line -> line.replaceFirst("^\\s*\\*( |$)", "").strip())
                  .filter(line -> !line.isEmpty())
                  .map(line -> new Comment(line, isRemark && !text.contains("\n")))
                  .toList();
          placeOf(offset)
              .ifPresent(
                  place ->
                      byPlace.computeIfAbsent(place, unused -> new ArrayList<>()).addAll(lines));
        }
      }
    }
  }

  private Optional<Location> placeOf(int offset) {
    Comparator<Location> byStart = Comparator.comparingInt(Location::start);
    return places.stream()
        .filter(place -> holds(place, offset))
        .min(Comparator.comparingInt(place -> place.end() - place.start()))
        .or(() -> places.stream().filter(place -> place.start() > offset).min(byStart))
        .or(() -> places.stream().max(Comparator.comparingInt(Location::end)));
  }

  static boolean holds(Location place, int offset) {
    return place.start() <= offset && offset < place.end();
  }
}
