package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** Sinks that only one version has. */
final class AddedOrRemovedSink implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return Stream.concat(
        Versions.sinksOnlyIn(versions.after(), versions.before())
            .map(sink -> Change.of(sink, Verdict.EXTENDED, sink + " is new")),
        Versions.sinksOnlyIn(versions.before(), versions.after())
            .map(
                sink ->
                    Change.of(
                        sink,
                        Verdict.BREAKS_READERS,
                        sink + " is gone, so its readers get no more rows")));
  }
}
