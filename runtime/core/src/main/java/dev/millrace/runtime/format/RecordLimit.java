package dev.millrace.runtime.format;

import java.io.Serializable;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.table.api.ValidationException;

/**
 * The greatest size of a record.
 *
 * @param option the option that raises it
 */
public record RecordLimit(int bytes, String option) implements Serializable {
  private static final MemorySize MOST = MemorySize.ofMebiBytes(1024);

  public static RecordLimit of(MemorySize size, String option) {
    if (size.getBytes() == 0 || size.compareTo(MOST) > 0) {
      throw new ValidationException(option + " must be between 1 byte and 1gb.");
    }
    return new RecordLimit((int) size.getBytes(), option);
  }

  BrokenInput exceeded(String likelyCause) {
    return new BrokenInput(
        "the record is longer than the limit of %s, which %s sets%s"
            .formatted(new MemorySize(bytes), option, likelyCause));
  }
}
