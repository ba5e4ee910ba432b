package dev.millrace.runtime.connector;

import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Stands in for a sink that has nothing left to write when it is closed, and for its writers and
 * committers. A failure to close one is logged, and not thrown.
 */
record QuietClosing(Object target) implements InvocationHandler, Serializable {
  /** Flink learns what a sink can do from its interfaces, so the stand-in has them all. */
  static Object of(Object target) {
    return Proxy.newProxyInstance(
        target.getClass().getClassLoader(),
        ClassUtils.getAllInterfaces(target.getClass()).stream()
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .toArray(Class<?>[]::new),
        new QuietClosing(target));
  }

  /** Returns whether it closed without a failure. */
  static boolean close(AutoCloseable resource) {
    try {
      resource.close();
      return true;
    } catch (Exception e) {
      LoggerFactory.getLogger(QuietClosing.class).warn("A sink did not close cleanly.", e);
      return false;
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (target instanceof AutoCloseable resource && method.getName().equals("close")) {
      var unused = close(resource);
      return null;
    }
    try {
      Object result = method.invoke(target, arguments);
      return result instanceof AutoCloseable ? of(result) : result;
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
