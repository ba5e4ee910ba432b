package dev.millrace.benchmarks.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;

class DigestWriterTest {
  private static final RowType TYPE =
      RowType.of(new BigIntType(), new BigIntType(), VarCharType.STRING_TYPE);

  @Test
  void onlyTheFinalRowsCountInAnyOrderAndOnAnyTask() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      List<RowData> kept = new ArrayList<>();
      List<RowData> changes = new ArrayList<>();
      for (int count = 0; count < 20; count++) {
        long id = random.nextInt(5);
        long value = random.nextInt(5);
        changes.add(row(RowKind.UPDATE_AFTER, id, value, "a"));
        if (random.nextBoolean()) {
          changes.add(row(RowKind.UPDATE_BEFORE, id, value, "a"));
        } else {
          kept.add(row(RowKind.INSERT, id, value, "a"));
        }
      }
      Collections.shuffle(changes, random);
      int cut = random.nextInt(changes.size());
      Digest one = digest(-1, changes.subList(0, cut));
      Digest other = digest(-1, changes.subList(cut, changes.size()));

      assertThat(Digest.parse(one.line()).orElseThrow().plus(other)).isEqualTo(digest(-1, kept));
    }
  }

  @Test
  void otherRowsHaveAnotherDigest() {
    List<List<RowData>> tables =
        List.of(
            List.of(insert(1, 2L, "a"), insert(2, 3L, "b")),
            List.of(insert(1, 3L, "a"), insert(2, 2L, "b")),
            List.of(insert(2, 1L, "a"), insert(2, 3L, "b")),
            List.of(insert(1, 2L, "b"), insert(2, 3L, "a")),
            List.of(insert(1, 0L, "a"), insert(2, 3L, "b")),
            List.of(insert(1, null, "a"), insert(2, 3L, "b")),
            List.of(insert(1, 2L, "a"), insert(1, 2L, "a")),
            List.of(insert(2, 3L, "b"), insert(2, 3L, "b")));

    assertThat(tables.stream().map(rows -> digest(-1, rows))).doesNotHaveDuplicates();
  }

  @Test
  void withAKeyARowReplacesTheOneBeforeIt() {
    assertThat(digest(0, List.of(insert(1, 2L, "a"), insert(2, 5L, "b"), insert(1, 3L, "a"))))
        .isEqualTo(digest(-1, List.of(insert(1, 3L, "a"), insert(2, 5L, "b"))));
  }

  private static Digest digest(int key, List<RowData> changes) {
    DigestWriter writer = new DigestWriter(TYPE, key);
    changes.forEach(change -> writer.write(change, null));
    return writer.digest();
  }

  private static RowData insert(long id, Long value, String text) {
    return row(RowKind.INSERT, id, value, text);
  }

  private static RowData row(RowKind kind, long id, Long value, String text) {
    return GenericRowData.ofKind(kind, id, value, StringData.fromString(text));
  }
}
