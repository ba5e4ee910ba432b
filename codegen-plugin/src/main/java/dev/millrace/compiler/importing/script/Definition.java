package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;

/** What a name in {@code FROM} stands for. */
sealed interface Definition permits Table, View {
  String name();

  /** Where the script defines it. */
  Location place();
}
