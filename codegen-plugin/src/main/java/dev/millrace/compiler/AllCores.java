package dev.millrace.compiler;

import dev.millrace.runtime.launcher.Launcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;

/** Works on several specs at once. */
public final class AllCores {
  private static final long HEAP_OF_A_THREAD = 120L << 20;

  private AllCores() {}

  /**
   * The results, in the order of the items. The threads have the caller's context class loader.
   *
   * <p>Some of Calcite's classes initialize each other, so two threads that first meet them at the
   * same time can wait for each other for ever. The items are therefore taken one by one until one
   * has gone the whole way.
   */
  public static <I, T> List<T> map(
      List<I> items, Function<I, T> work, Predicate<T> wentTheWholeWay) {
    List<T> results = new ArrayList<>();
    for (I item : items) {
      T result = work.apply(item);
      results.add(result);
      if (wentTheWholeWay.test(result)) {
        break;
      }
    }
    ExecutorService threads = Executors.newFixedThreadPool(threadCount(), Launcher::withLargeStack);
    try {
      items.stream()
          .skip(results.size())
          .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
          .toList()
          .forEach(result -> results.add(result.join()));
      return results;
    } finally {
      threads.shutdownNow();
    }
  }

  private static int threadCount() {
    Runtime jvm = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(jvm.availableProcessors(), jvm.maxMemory() / HEAP_OF_A_THREAD));
  }
}
