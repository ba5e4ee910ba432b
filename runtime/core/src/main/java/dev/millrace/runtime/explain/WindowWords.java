package dev.millrace.runtime.explain;

import java.util.List;

/** The words for windows of time. */
final class WindowWords {
  private WindowWords() {}

  static void tagging(Draft draft) {
    String window = draft.terms.get("window");
    draft.say(Step.Kind.WINDOW, "Put each row in its windows", "window", "sql");
    draft.detail("windows", of(window, draft));
    draft.columns.addAll(List.of("window_start", "window_end", "window_time"));
    if (window.startsWith("SESSION")) {
      draft.state = State.byTime("the rows of each open session");
    }
  }

  /** Of a term such as {@code HOP(time_col=[at], size=[2 min], slide=[1 min])}. */
  static String of(String term, Draft draft) {
    Terms window = Terms.of(term);
    String shape =
        switch (window.name()) {
          case "TUMBLE" -> "tumbling, " + window.get("size") + " long";
          case "HOP" -> "hopping, " + window.get("size") + " long, every " + window.get("slide");
          case "CUMULATE" -> "growing by " + window.get("step") + " to " + window.get("max_size");
          case "SESSION" -> "sessions that end after a gap of " + window.get("gap");
          default -> term.replace("'w$, ", "");
        };
    return shape
        + (window.get("offset").isEmpty() ? "" : ", offset by " + window.get("offset"))
        + (window.get("time_col").isEmpty() ? "" : ", on " + draft.plain(window.get("time_col")));
  }
}
