package dev.millrace.runtime;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Turns every change to rejected rows into a new row, so that a late retraction leaves a trace. */
@FunctionHint(
    output =
        @DataTypeHint(
            "ROW<`relation` STRING, `position` STRING, `reason` STRING, `record` STRING>"))
public final class ChangeLog extends ProcessTableFunction<Row> {
  private static final long serialVersionUID = 1L;

  public void eval(
      @ArgumentHint({ArgumentTrait.ROW_SEMANTIC_TABLE, ArgumentTrait.SUPPORT_UPDATES}) Row change) {
    boolean retracts =
        change.getKind() == RowKind.DELETE || change.getKind() == RowKind.UPDATE_BEFORE;
    collect(
        Row.of(
            change.getField(0),
            change.getField(1),
            (retracts ? "its retraction " : "") + change.getField(2),
            change.getField(3)));
  }
}
