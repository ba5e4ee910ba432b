package dev.millrace.compiler.importing.data;

import dev.millrace.runtime.format.value.BadValue;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/** What the values of a column need, when they are read as dates or times of one form. */
final class Times extends Fit {
  final TimeForm form;
  private int precision;
  private boolean hasLocal;
  private boolean hasZoned;

  Times(TimeForm form) {
    this.form = form;
  }

  @Override
  boolean read(String text) {
    // A DATE would take a timestamp at midnight, and the next file's might not be.
    if (form.kind() == TimeForm.Kind.DATE && form.pattern().isEmpty() && text.contains(":")) {
      return false;
    }
    try {
      measure(form.local().parse(text));
      hasLocal = true;
      return true;
    } catch (BadValue e) {
      return form.kind() == TimeForm.Kind.TIMESTAMP && readZoned(text);
    }
  }

  private boolean readZoned(String text) {
    try {
      measure(form.zoned().parse(text));
      hasZoned = true;
      return true;
    } catch (BadValue e) {
      return false;
    }
  }

  private void measure(@Nullable Object value) {
    if (value instanceof TimestampData moment && moment.getNanoOfMillisecond() != 0) {
      precision = Math.max(precision, moment.getNanoOfMillisecond() % 1000 == 0 ? 6 : 9);
    } else if (value instanceof Integer millis && millis % 1000 != 0) {
      precision = 3;
    }
  }

  /** Whether only some values have an offset, which leaves the zone of the others open. */
  boolean isPartlyZoned() {
    return hasLocal && hasZoned;
  }

  /** Timestamps get at least milliseconds, which a watermark takes too. */
  LogicalType type() {
    int digits = Math.max(3, precision);
    return switch (form.kind()) {
      case DATE -> new DateType();
      case TIME -> new TimeType(precision);
      case TIMESTAMP -> hasZoned ? new LocalZonedTimestampType(digits) : new TimestampType(digits);
    };
  }
}
