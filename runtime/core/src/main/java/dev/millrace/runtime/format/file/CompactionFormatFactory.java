package dev.millrace.runtime.format.file;

import dev.millrace.runtime.format.FormatFactories;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner.Position;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.SingletonResultIterator;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.connector.file.table.format.BulkDecodingFormat;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole files for the {@code auto-compaction} of Flink's file sink. Without it, Flink would
 * read each line as a message, and take a header for a row.
 */
public abstract class CompactionFormatFactory extends FormatFactories
    implements BulkReaderFormatFactory {
  protected CompactionFormatFactory(TextFormat format) {
    super(format);
  }

  @Override
  public final BulkDecodingFormat<RowData> createDecodingFormat(
      DynamicTableFactory.Context table, ReadableConfig options) {
    RecordFormat reader = reader(table, options);
    return new BulkDecodingFormat<>() {
      @Override
      public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
          DynamicTableSource.Context context, DataType type) {
        RowType row = (RowType) type.getLogicalType();
        RowShape shape = new RowShape(row, IntStream.range(0, row.getFieldCount()).toArray(), 0);
        return new WholeFiles(reader, shape, context.createTypeInformation(type));
      }

      @Override
      public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
      }
    };
  }

  private record WholeFiles(RecordFormat format, RowShape shape, TypeInformation<RowData> type)
      implements BulkFormat<RowData, FileSourceSplit> {
    @Override
    public BulkFormat.Reader<RowData> createReader(Configuration config, FileSourceSplit file)
        throws IOException {
      FileInput input =
          new FileInput(
              new FileSet(format.relation(), file.path(), null, ""), format, shape, List.of());
      SplitRows rows =
          SplitRows.open(
              input,
              new FileSplit(file.path(), 0, 0, Position.START, FileSplit.TO_THE_END),
              new SimpleCounter());
      return new BulkFormat.Reader<>() {
        @Override
        public BulkFormat.@Nullable RecordIterator<RowData> readBatch() throws IOException {
          RowData row = rows.next();
          if (row == null) {
            return null;
          }
          SingletonResultIterator<RowData> batch = new SingletonResultIterator<>();
          batch.set(row, CheckpointedPosition.NO_OFFSET, 0);
          return batch;
        }

        @Override
        public void close() throws IOException {
          rows.close();
        }
      };
    }

    @Override
    public BulkFormat.Reader<RowData> restoreReader(Configuration config, FileSourceSplit file) {
      throw new UnsupportedOperationException("compaction reads each file in one go");
    }

    @Override
    public boolean isSplittable() {
      return false;
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
      return type;
    }
  }
}
