package dev.millrace.compiler.spec;

import org.jspecify.annotations.Nullable;

/** A source or a view. They share one namespace. */
public sealed interface RelationSpec permits SourceSpec, ViewSpec {
  /** The built-in relation that holds every rejected row. */
  String REJECTS = "rejects";

  Text name();

  String description();

  ChecksSpec checks();

  /** The name that its state goes by, if that is not its own. */
  @Nullable Text renamedFrom();
}
