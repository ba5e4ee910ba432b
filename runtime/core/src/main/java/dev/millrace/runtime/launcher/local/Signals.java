package dev.millrace.runtime.launcher.local;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Turns Ctrl-C and SIGTERM into requests to stop. A shutdown hook would not do: Flink's own hooks
 * run beside it, and take the cluster apart under the savepoint.
 */
public final class Signals implements StopRequest.Source {
  @Override
  public Supplier<StopRequest> listen() {
    AtomicInteger interrupts = new AtomicInteger();
    AtomicBoolean terminated = new AtomicBoolean();
    handle(
        "INT",
        () -> {
          // Flink waits for minutes on a task that ignores being cancelled.
          if (interrupts.incrementAndGet() > 2) {
            System.exit(1);
          }
        });
    // Never urgent, since a parent such as Maven follows the user's Ctrl-C with this.
    handle("TERM", () -> terminated.set(true));
    return () -> {
      if (interrupts.get() > 1) {
        return StopRequest.AT_ONCE;
      }
      return interrupts.get() == 1 || terminated.get() ? StopRequest.ORDERLY : StopRequest.NONE;
    };
  }

  /** The JDK exports this API, but javac has a warning for it that cannot be turned off. */
  private static void handle(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              MethodHandleProxies.asInterfaceInstance(
                  handler, MethodHandles.dropArguments(run, 0, signal)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot handle SIG" + name, e);
    }
  }
}
