package dev.millrace.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.operators.testutils.MockEnvironment;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateBackendParametersImpl;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.util.concurrent.FutureUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever is done to state, the cache answers as RocksDB alone does, and saves the same. */
class CachingBackendTest {
  private static final int KEYS = 6;
  private static final int NAMESPACES = 2;
  private static final List<String> NAMES = List.of("lasting", "expiring");

  private final MockEnvironment environment =
      MockEnvironment.builder().setManagedMemorySize(64 << 20).build();
  private final List<CheckpointableKeyedStateBackend<Integer>> opened = new ArrayList<>();
  private long now;

  @AfterEach
  void close() throws Exception {
    opened.forEach(CheckpointableKeyedStateBackend::dispose);
    environment.close();
  }

  @ParameterizedTest(name = "seed {0}, a cache of {1}, maps of up to {2} entries")
  @CsvSource({"1, 1b, 5", "2, 4kb, 5", "3, 20kb, 40", "4, 200kb, 400", "5, 8mb, 5", "6, 8mb, 4000"})
  void answersAndSavesAsRocksDbDoes(long seed, String size, int entries) throws Exception {
    CheckpointableKeyedStateBackend<Integer> plain = open("0b", List.of());
    CheckpointableKeyedStateBackend<Integer> cached = open(size, List.of());
    assertThat(cached).isInstanceOf(CachingBackend.class);
    assertThat(plain).isNotInstanceOf(CachingBackend.class);

    Random seeds = new Random(seed);
    for (int step = 1; step <= 2000; step++) {
      long action = seeds.nextLong();
      now++;
      assertThat(act(cached, new Random(action), entries))
          .as("step %d", step)
          .isEqualTo(act(plain, new Random(action), entries));
      if (step == 1000) {
        cached = open(size, snapshotOf(cached));
      }
    }

    assertThat(contentsOf(open("0b", snapshotOf(cached)))).isEqualTo(contentsOf(plain));
  }

  @Test
  void keysThatOnlyTheCacheHasAreListed() throws Exception {
    CheckpointableKeyedStateBackend<Integer> cached = open("1mb", List.of());
    cached.setCurrentKey(7);
    value(cached, "lasting", 0).update("seven");

    try (var keys = cached.getKeys("lasting value", 0)) {
      assertThat(keys).containsExactly(7);
    }
  }

  private static String act(
      CheckpointableKeyedStateBackend<Integer> backend, Random dice, int entries) throws Exception {
    backend.setCurrentKey(dice.nextInt(1 + dice.nextInt(KEYS)));
    String name = NAMES.get(dice.nextInt(4) / 3);
    int namespace = dice.nextInt(NAMESPACES);
    ValueState<String> value = value(backend, name, namespace);
    MapState<byte[], String> map = map(backend, name, namespace);
    List<Object> answers = new ArrayList<>();
    for (int turn = dice.nextInt(4); turn >= 0; turn--) {
      byte[] key = bytes(dice.nextInt(entries));
      String text = dice.nextInt(8) == 0 ? null : "x".repeat(dice.nextInt(4));
      switch (dice.nextInt(16)) {
        case 0, 1 -> answers.add(value.value());
        case 2 -> value.update(name.equals("lasting") || text != null ? text : "");
        case 3 -> value.clear();
        case 4, 5 -> answers.add(map.get(key));
        case 6 -> answers.add(map.contains(key));
        case 7, 8 -> map.put(key, text);
        case 9, 10 -> map.remove(key);
        case 11 -> answers.add(name.equals("lasting") && map.isEmpty());
        case 12 -> answers.add(edit(map, dice.nextInt(20)));
        case 13 -> answers.add(entriesOf(map));
        case 14 -> {
          for (int count = dice.nextInt(entries) / 2; count > 0; count--) {
            map.putAll(Map.of(bytes(dice.nextInt(entries)), "many"));
          }
        }
        default -> {
          if (dice.nextInt(3) == 0) {
            map.clear();
          }
        }
      }
    }
    return answers + " at " + backend.getCurrentKey();
  }

  /** Removes some entries and changes others on the way, with other reads in between. */
  private static int edit(MapState<byte[], String> map, int choice) throws Exception {
    int seen = 0;
    for (Iterator<Map.Entry<byte[], String>> walk = map.iterator(); walk.hasNext(); seen++) {
      Map.Entry<byte[], String> entry = walk.next();
      int lot = (Integer.parseInt(new String(entry.getKey(), UTF_8)) + choice) % 7;
      if (lot == 0) {
        assertThat(map.get(entry.getKey())).isEqualTo(entry.getValue());
        walk.remove();
      } else if (lot == 1) {
        entry.setValue("edited " + choice);
      }
    }
    return seen;
  }

  private static List<Object> contentsOf(CheckpointableKeyedStateBackend<Integer> backend)
      throws Exception {
    List<Object> contents = new ArrayList<>();
    for (int place = 0; place < KEYS * NAMESPACES; place++) {
      backend.setCurrentKey(place / NAMESPACES);
      for (String name : NAMES) {
        contents.add(value(backend, name, place % NAMESPACES).value());
        contents.add(entriesOf(map(backend, name, place % NAMESPACES)));
      }
    }
    return contents;
  }

  private static Map<String, String> entriesOf(MapState<byte[], String> map) throws Exception {
    Map<String, String> entries = new TreeMap<>();
    map.entries()
        .forEach(entry -> entries.put(new String(entry.getKey(), UTF_8), entry.getValue()));
    assertThat(map.keys()).hasSize(entries.size());
    return entries;
  }

  private static ValueState<String> value(
      CheckpointableKeyedStateBackend<Integer> backend, String name, int namespace)
      throws Exception {
    var descriptor = new ValueStateDescriptor<>(name + " value", StringSerializer.INSTANCE);
    if (name.equals("expiring")) {
      descriptor.enableTimeToLive(lifetime());
    }
    return backend.getPartitionedState(namespace, IntSerializer.INSTANCE, descriptor);
  }

  /** Arrays are equal keys to RocksDB, and not to Java. */
  private static MapState<byte[], String> map(
      CheckpointableKeyedStateBackend<Integer> backend, String name, int namespace)
      throws Exception {
    var descriptor =
        new MapStateDescriptor<>(
            name + " map", BytePrimitiveArraySerializer.INSTANCE, StringSerializer.INSTANCE);
    if (name.equals("expiring")) {
      descriptor.enableTimeToLive(lifetime());
    }
    return backend.getPartitionedState(namespace, IntSerializer.INSTANCE, descriptor);
  }

  /** Compaction would go by the real clock. */
  private static StateTtlConfig lifetime() {
    return StateTtlConfig.newBuilder(Duration.ofMillis(100)).disableCleanupInBackground().build();
  }

  private static byte[] bytes(int number) {
    return Integer.toString(number).getBytes(UTF_8);
  }

  private static List<KeyedStateHandle> snapshotOf(CheckpointableKeyedStateBackend<Integer> backend)
      throws Exception {
    return List.of(
        FutureUtils.runIfNotDoneAndGet(
                backend.snapshot(
                    1,
                    1,
                    new MemCheckpointStreamFactory(16 << 20),
                    CheckpointOptions.forCheckpointWithDefaultLocation()))
            .getJobManagerOwnedSnapshot());
  }

  private CheckpointableKeyedStateBackend<Integer> open(String size, List<KeyedStateHandle> saved)
      throws Exception {
    Configuration settings = new Configuration().set(CachingRocksDb.SIZE, MemorySize.parse(size));
    CheckpointableKeyedStateBackend<Integer> backend =
        new CachingRocksDb()
            .createFromConfig(settings, getClass().getClassLoader())
            .createKeyedStateBackend(
                new KeyedStateBackendParametersImpl<>(
                    environment,
                    new JobID(),
                    "operator",
                    IntSerializer.INSTANCE,
                    4,
                    KeyGroupRange.of(0, 3),
                    environment.getTaskKvStateRegistry(),
                    () -> now,
                    new UnregisteredMetricsGroup(),
                    saved,
                    new CloseableRegistry()));
    opened.add(backend);
    return backend;
  }
}
