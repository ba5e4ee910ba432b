package dev.millrace.compiler.resolve;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Adds a folder of classes to the compiler's own. It remembers two things for which every jar would
 * be searched thousands of times: the lists of services, which Flink reads whenever it needs a
 * connector or a format, and the classes that do not exist, which Janino tries for each name.
 */
final class FunctionLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Map<String, List<URL>> services = new ConcurrentHashMap<>();
  private final Map<String, ClassNotFoundException> missing = new ConcurrentHashMap<>();

  FunctionLoader(Path classes) throws IOException {
    super(new URL[] {classes.toUri().toURL()}, FunctionLoader.class.getClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ClassNotFoundException earlier = missing.get(name);
    // The folder may have got the class since.
    if (earlier != null && findResource(name.replace('.', '/') + ".class") == null) {
      throw earlier;
    }
    try {
      return super.loadClass(name, resolve);
    } catch (ClassNotFoundException e) {
      missing.put(name, e);
      throw e;
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (!name.startsWith("META-INF/services/")) {
      return super.getResources(name);
    }
    List<URL> lists = services.get(name);
    if (lists == null) {
      lists = new ArrayList<>();
      for (URL list : Collections.list(super.getResources(name))) {
        lists.add(inMemory(list));
      }
      services.put(name, lists);
    }
    return Collections.enumeration(lists);
  }

  private static URL inMemory(URL resource) throws IOException {
    byte[] content;
    try (InputStream in = resource.openStream()) {
      content = in.readAllBytes();
    }
    return new URL(
        null,
        resource.toString(),
        new URLStreamHandler() {
          @Override
          protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
              @Override
              public void connect() {}

              @Override
              public InputStream getInputStream() {
                return new ByteArrayInputStream(content);
              }
            };
          }
        });
  }
}
