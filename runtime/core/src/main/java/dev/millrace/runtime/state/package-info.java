/**
 * Keeps the recently used part of RocksDB state on the heap, and writes changes back in batches.
 * What is stored, and every snapshot, stays just what Flink's own backend makes.
 */
@NullMarked
package dev.millrace.runtime.state;

import org.jspecify.annotations.NullMarked;
