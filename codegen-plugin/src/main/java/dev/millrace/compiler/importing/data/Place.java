package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The line on which a record starts. */
record Place(DataFile file, long line) {
  private static final Pattern OPTION = Pattern.compile("\\b(csv|json)\\.[a-z]+(-[a-z]+)*");

  /** A value, and the record that has it. */
  record Sample(Place place, String text) {
    /** Each column keeps a few, and a value may be megabytes long. */
    Sample {
      text = StringUtils.left(text, 200);
    }

    Location location() {
      return place.file().locate(place.line(), text);
    }
  }

  Location location() {
    return file.locate(line, "");
  }

  /** An error in a reader's words. They name options as a spec has them, and there is none yet. */
  Problem refusal(String reason) {
    Matcher option = OPTION.matcher(reason);
    return ProblemKind.CANNOT_IMPORT
        .at(location(), reason)
        .hint(option.find() ? "the goal takes an option as -D" + option.group() + "=VALUE" : "");
  }
}
