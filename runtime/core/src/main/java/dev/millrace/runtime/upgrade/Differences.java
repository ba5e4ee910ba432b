package dev.millrace.runtime.upgrade;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Says in a few lines how a piece of state has changed. */
final class Differences {
  private static final Pattern EARLIER_STATE = Pattern.compile("#\\p{XDigit}{6}\\b");

  private Differences() {}

  static List<String> between(Piece before, Piece after) {
    List<String> lines = new ArrayList<>();
    if (!before.firstName().equals(after.firstName())) {
      lines.add(
          "its state is saved under the name '%s'; 'renamed-from: %<s' keeps it"
              .formatted(before.firstName()));
    }
    compare("keys", before.keys(), after.keys(), lines);
    compare("values", before.holds(), after.holds(), lines);
    if (!before.layout().equals(after.layout())) {
      compare(
          "settings",
          List.of(before.layout().split(", ")),
          List.of(after.layout().split(", ")),
          lines);
    }
    if (!plain(before.rows()).equals(plain(after.rows()))) {
      lines.add("it took the rows of: " + plain(before.rows()));
      lines.add("it now takes those of: " + plain(after.rows()));
    }
    if (lines.isEmpty() && before.functions().equals(after.functions())) {
      lines.add("state before it has changed");
    }
    return lines;
  }

  private static void compare(
      String what, List<String> before, List<String> after, List<String> lines) {
    List<String> gone = before.stream().filter(item -> !after.contains(item)).toList();
    List<String> added = after.stream().filter(item -> !before.contains(item)).toList();
    if (!gone.isEmpty()) {
      lines.add("its " + what + " no longer have: " + String.join(", ", gone));
    }
    if (!added.isEmpty()) {
      lines.add("its " + what + " now have: " + String.join(", ", added));
    }
    if (gone.isEmpty() && added.isEmpty() && !before.equals(after)) {
      lines.add("its " + what + " were in this order: " + String.join(", ", before));
    }
  }

  private static String plain(String rows) {
    return EARLIER_STATE.matcher(rows).replaceAll("");
  }
}
