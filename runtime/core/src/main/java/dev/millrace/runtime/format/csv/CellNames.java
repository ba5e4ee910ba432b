package dev.millrace.runtime.format.csv;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.millrace.runtime.format.LooseName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives each cell of a header a name of its own that a spec can declare. */
public final class CellNames {
  private static final Pattern GAPS = Pattern.compile("[\\s\\h]+");

  /** What a spec allows in a name, with room for a number after it. */
  private static final Pattern USABLE = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,112}");

  private CellNames() {}

  /** A header's cells, without the blank one that a delimiter at the end of the line makes. */
  public static List<String> withoutEnding(List<String> cells) {
    int last = cells.size() - 1;
    return last > 0 && cells.get(last).isBlank() ? cells.subList(0, last) : cells;
  }

  /**
   * A name that is repeated is numbered, as {@code total_1} and {@code total_2}. A cell without a
   * usable name goes by its place, as {@code column_3}.
   */
  public static List<String> of(List<String> header) {
    List<String> tidy = header.stream().map(CellNames::tidy).toList();
    Map<String, Long> counts = tidy.stream().collect(groupingBy(identity(), counting()));
    Set<String> taken = tidy.stream().map(LooseName::of).collect(toCollection(HashSet::new));
    Map<String, Integer> seen = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String name : tidy) {
      boolean isUsable = USABLE.matcher(name).matches();
      if (isUsable && counts.getOrDefault(name, 0L) == 1) {
        names.add(name);
        continue;
      }
      String made = name + "_" + seen.merge(name, 1, Integer::sum);
      if (!isUsable || !taken.add(LooseName.of(made))) {
        made = byPlace(names.size());
        while (!taken.add(LooseName.of(made))) {
          made += "x";
        }
      }
      names.add(made);
    }
    return names;
  }

  /** The name of the cell at an index, if it has no other. */
  public static String byPlace(int cell) {
    return "column_" + (cell + 1);
  }

  /** A spec's names cannot start with a dollar or be a star, and an underscore is ignored. */
  private static String tidy(String cell) {
    String name = GAPS.matcher(cell).replaceAll(" ").strip();
    return name.startsWith("$") || name.equals("*") ? "_" + name : name;
  }
}
