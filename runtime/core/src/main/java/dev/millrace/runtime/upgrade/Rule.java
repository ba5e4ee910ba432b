package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** One way in which two versions of a job can differ. */
interface Rule {
  Stream<Change> check(Versions versions);
}
