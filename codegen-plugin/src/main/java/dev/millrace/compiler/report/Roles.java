package dev.millrace.compiler.report;

import dev.millrace.compiler.lineage.Role;

/** The words that go before the columns which have a role. */
final class Roles {
  private Roles() {}

  static String inWords(Role role) {
    return switch (role) {
      case IDENTITY -> "copied from";
      case TRANSFORMATION -> "computed from";
      case AGGREGATION -> "aggregated from";
      case WINDOW -> "over a window by";
      case CONDITIONAL -> "of rows chosen by";
      case FILTER -> "filtered by";
      case JOIN -> "joined on";
      case GROUP_BY -> "grouped by";
      case SORT -> "sorted by";
    };
  }
}
