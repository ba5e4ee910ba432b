package dev.millrace.runtime.state;

import java.util.Collection;
import org.apache.flink.state.rocksdb.RocksDBOptionsFactory;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;

/**
 * Gives RocksDB's write buffers a Bloom filter, so that a new key is not searched for in them.
 * Flink has a setting only for that of the files. Only Flink may load this class, as it needs
 * RocksDB.
 */
public final class FilteredMemoryTables implements RocksDBOptionsFactory {
  private static final long serialVersionUID = 1L;

  /** About eight bits for each entry of a hundred bytes. */
  private static final double SHARE_OF_BUFFER = 0.01;

  @Override
  public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> handles) {
    return options;
  }

  @Override
  public ColumnFamilyOptions createColumnOptions(
      ColumnFamilyOptions options, Collection<AutoCloseable> handles) {
    return options
        .setMemtablePrefixBloomSizeRatio(SHARE_OF_BUFFER)
        .setMemtableWholeKeyFiltering(true);
  }
}
