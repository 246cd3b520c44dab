package org.splitpen.party.monitoring;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.ProblemType;
import org.springframework.stereotype.Component;

/** What this process counts as it works. No label has a value that a caller chooses. */
@Component
public final class Meters {
  final PrometheusRegistry registry = new PrometheusRegistry();

  private final Histogram signatures =
      Histogram.builder()
          .name("splitpen_signature_duration_seconds")
          .help("From a request's arrival to its answer, for each signature made.")
          .classicOnly()
          .classicUpperBounds(.002, .005, .01, .02, .05, .1, .25, .5, 1, 2.5, 5)
          .withoutExemplars()
          .register(registry);

  private final Counter requests =
      Counter.builder()
          .name("splitpen_requests_total")
          .help("Requests, by their action and by ok or the type of their problem.")
          .labelNames("action", "result")
          .withoutExemplars()
          .register(registry);

  Meters() {
    // Prometheus sees no increase in a series that is born at 1, so alerts need these at 0.
    for (ProblemType type : ProblemType.values()) {
      if (type.isOfOneReplica() || type.exitStatus() == ProblemType.Exit.REFUSED) {
        requests.initLabelValues("sign", type.slug());
      }
    }
    requests.initLabelValues("request", ProblemType.OVERLOADED.slug());
  }

  public void count(String action, @Nullable ProblemType problem, long nanos) {
    requests.labelValues(action, problem == null ? "ok" : problem.slug()).inc();
    if (problem == null && action.equals("sign")) {
      signatures.observe(Unit.nanosToSeconds(nanos));
    }
  }

  public void gauge(String name, String help, LongSupplier value) {
    GaugeWithCallback.builder()
        .name("splitpen_" + name)
        .help(help)
        .callback(reading -> reading.call((double) value.getAsLong()))
        .register(registry);
  }
}
