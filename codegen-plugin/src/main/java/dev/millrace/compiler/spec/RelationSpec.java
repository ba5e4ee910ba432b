package dev.millrace.compiler.spec;

/** A source or a view. They share one namespace. */
public sealed interface RelationSpec permits SourceSpec, ViewSpec {
  /** The built-in relation that holds every rejected row. */
  String REJECTS = "rejects";

  Text name();

  String description();

  ChecksSpec checks();
}
