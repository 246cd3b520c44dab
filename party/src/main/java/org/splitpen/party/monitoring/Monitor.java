package org.splitpen.party.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Plain HTTP, open to whoever reaches it. It changes nothing, and shows no secret. */
@Component
final class Monitor implements AutoCloseable {
  private static final String TEXT = "text/plain; charset=utf-8";

  private final Store store;
  private final HsmWatch hsm;
  private final Meters meters;
  private final @Nullable HttpServer server;
  private volatile Optional<String> unready = Optional.of("starting");

  Monitor(Store store, HsmWatch hsm, Meters meters, Readings readings) {
    this.store = store;
    this.hsm = hsm;
    this.meters = meters;
    meters.registry.register(readings);
    this.server = store.config().monitorAddress().map(this::listen).orElse(null);
  }

  private HttpServer listen(InetSocketAddress address) {
    JvmMemoryMetrics.builder().register(meters.registry);
    ProcessMetrics.builder().register(meters.registry);
    try {
      var http =
          HttpServer.create(new InetSocketAddress(address.getHostString(), address.getPort()), 0);
      http.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
      http.createContext("/", this::answer);
      http.start();
      return http;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @EventListener(ApplicationReadyEvent.class)
  void serving() {
    unready = Optional.empty();
  }

  /** Heard before the requests under way are drained. */
  @EventListener(ContextClosedEvent.class)
  void stopping() {
    unready = Optional.of("stopping");
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      switch (exchange.getRequestURI().getRawPath()) {
        case "/live" -> say(exchange, 200, "live");
        case "/ready" -> {
          Optional<String> trouble = unready.or(this::trouble);
          say(exchange, trouble.isEmpty() ? 200 : 503, trouble.orElse("ready"));
        }
        case "/metrics" -> say(exchange, 200, PrometheusTextFormatWriter.CONTENT_TYPE, scrape());
        case null, default -> say(exchange, 404, "there are /live, /ready and /metrics");
      }
    }
  }

  // One at a time, since each reads every key.
  private synchronized byte[] scrape() throws IOException {
    var text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, meters.registry.scrape());
    return text.toByteArray();
  }

  /** The other party is left out: no other replica would do better without it. */
  private Optional<String> trouble() {
    try {
      store.read(Tables::adminResets);
      store.requireConfirmed();
    } catch (Problem e) {
      return Optional.of(
          e.type() == ProblemType.SUSPENDED ? "suspended" : "the database is unavailable");
    }
    return hsm.trouble().map(_ -> "the HSM is unavailable");
  }

  private static void say(HttpExchange exchange, int status, String line) throws IOException {
    say(exchange, status, TEXT, (line + "\n").getBytes(UTF_8));
  }

  private static void say(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, head ? -1 : body.length);
    if (!head) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    if (server != null) {
      server.stop(0);
    }
  }
}
