package org.splitpen.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.splitpen.api.profile.Profile;
import org.splitpen.e2e.product.Shell;

/** A program that signs through the module, is never restarted, and keeps its handles. */
final class ModuleClient implements AutoCloseable {
  /** Twice the module's deadlines, which leaves a busy machine room. */
  private static final Duration SIGN_LIMIT = Duration.ofSeconds(12);

  private static final Duration FIND_LIMIT = Duration.ofSeconds(60);

  private final Map<String, CompletableFuture<String[]>> underWay = new ConcurrentHashMap<>();
  private final Map<String, String> handles = new ConcurrentHashMap<>();
  private final Map<String, Integer> failures = new ConcurrentSkipListMap<>();
  private final AtomicLong ids = new AtomicLong();
  private final AtomicLong slowestNanos = new AtomicLong();
  private final Breaches breaches;
  private final Process host;
  private final PrintStream requests;

  ModuleClient(Shell machine, Profile profile, Breaches breaches) {
    this.breaches = breaches;
    profile.write(machine.file("client.profile"));
    host =
        machine
            .with("SPLITPEN_PROFILE", machine.file("client.profile"))
            .with("XDG_CACHE_HOME", machine.file("cache"))
            .start(
                """
                exec "$1"/bin/java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
                  --enable-native-access=ALL-UNNAMED -cp "$2" "$3" "$4" 2>> module.log
                """,
                System.getProperty("java.home"),
                classes(),
                ModuleHost.class.getName(),
                Shell.PROJECT.resolve("build/dist/lib/pkcs11/libsplitpen.so"));
    requests = new PrintStream(host.getOutputStream(), true, UTF_8);
    Thread.ofPlatform().daemon().start(() -> host.inputReader(UTF_8).lines().forEach(this::hear));
  }

  /** Empty if the module failed. */
  Optional<byte[]> sign(String key, byte[] digest) {
    if (!handles.containsKey(key)) {
      ask("find " + key, FIND_LIMIT)
          .filter(handle -> !handle.equals("0"))
          .ifPresent(handle -> handles.put(key, handle));
    }
    var hex = HexFormat.of();
    return Optional.ofNullable(handles.get(key))
        .flatMap(handle -> ask("sign " + handle + " " + hex.formatHex(digest), SIGN_LIMIT))
        .map(hex::parseHex);
  }

  /** Returns once each call that is under way now has ended, or has broken the promise. */
  void awaitCalls() {
    List.copyOf(underWay.values()).forEach(CompletableFuture::join);
  }

  ProcessHandle process() {
    return host.toHandle();
  }

  private Optional<String> ask(String request, Duration limit) {
    String id = String.valueOf(ids.incrementAndGet());
    var answer = new CompletableFuture<String[]>();
    underWay.put(id, answer);
    long start = System.nanoTime();
    requests.println(id + " " + request);
    String[] words = answer.completeOnTimeout(null, limit.toNanos(), TimeUnit.NANOSECONDS).join();
    underWay.remove(id);
    slowestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
    if (words == null) {
      breaches.add(
          Promise.RESUMES,
          host.isAlive()
              ? "the module did not end \"%s\" in %d s".formatted(request, limit.toSeconds())
              : "the module's process ended, with status " + host.exitValue());
      return Optional.empty();
    }
    if (words[1].equals("ok")) {
      return Optional.of(words[2]);
    }
    failures.merge(words[2], 1, Integer::sum);
    return Optional.empty();
  }

  private void hear(String line) {
    String[] words = line.split(" ", 3);
    Optional.ofNullable(underWay.get(words[0])).ifPresent(it -> it.complete(words));
  }

  private static Path classes() {
    var source = ModuleHost.class.getProtectionDomain().getCodeSource();
    return Path.of(URI.create(source.getLocation().toString()));
  }

  @Override
  public String toString() {
    return "the slowest call took %.1f s, and these failed: %s"
        .formatted(slowestNanos.get() / 1e9, failures);
  }

  @Override
  public void close() {
    host.destroyForcibly().onExit().join();
  }
}
