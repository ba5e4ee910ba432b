package dev.millrace.compiler.problem;

import java.util.Locale;

/** Every kind of problem. Each has a row in docs/problems.md, under its id. */
public enum ProblemKind {
  UNREADABLE_FILE,
  TOO_LARGE,
  YAML_SYNTAX,
  NEEDS_QUOTES,
  UNKNOWN_KEY,
  REPEATED_KEY,
  MISSING_KEY,
  CONFLICTING_KEYS,
  BAD_VALUE,
  UNSUPPORTED_VERSION,
  UNKNOWN_INCLUDE,
  CYCLE,
  NAME_CLASH,
  UNKNOWN_RELATION,
  UNKNOWN_COLUMN,
  AMBIGUOUS_COLUMN,
  REPEATED_COLUMN,
  UNKNOWN_TYPE,
  UNKNOWN_FUNCTION,
  BAD_FUNCTION,
  UNKNOWN_PARAM,
  MISPLACED_PARAM,
  QUOTED_TEXT,
  SQL_SYNTAX,
  BAD_EXPRESSION,
  MISPLACED_AGGREGATE,
  NOT_GROUPED,
  TYPE_MISMATCH,
  NO_TIME_ATTRIBUTE,
  BAD_JOIN,
  NOT_IN_THIS_MODE,
  LATE_ROWS,
  UNREAD_REJECTS,
  CANNOT_REJECT,
  MISSING_DEPENDENCY,
  UNKNOWN_OPTION,
  MISSING_OPTION,
  BAD_OPTION,
  LITERAL_SECRET,
  UPDATES_INTO_APPEND_SINK,
  KEY_NOT_UNIQUE,
  CANNOT_PLAN,
  UNKNOWN_PIPELINE,
  BAD_TEST,
  EXPECTS_NOTHING,
  BAD_LOCK,
  BREAKING_CHANGE,
  OLD_VERSION,
  UPGRADE_LOSES(Severity.WARNING),
  INCOMPLETE_STATE(Severity.WARNING),
  STRAY_LOCK(Severity.WARNING),
  CHANGED_SINCE_LOCK(Severity.NOTE),
  NO_LOCK(Severity.NOTE),
  CANNOT_IMPORT,
  IMPORT_DIFFERS(Severity.WARNING),
  IMPORT_CHOICE(Severity.NOTE),
  UNKNOWN_SETTING(Severity.WARNING),
  UNBOUNDED_STATE(Severity.NOTE);

  /** Only errors fail the build. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  private final Severity severity;

  ProblemKind() {
    this(Severity.ERROR);
  }

  ProblemKind(Severity severity) {
    this.severity = severity;
  }

  public Severity severity() {
    return severity;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Problem at(Location location, String message) {
    return new Problem(this, location, message, "");
  }
}
