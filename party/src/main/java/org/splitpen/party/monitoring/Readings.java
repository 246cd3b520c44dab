package org.splitpen.party.monitoring;

import static java.util.Objects.requireNonNullElse;

import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.splitpen.api.Problem;
import org.splitpen.api.Version;
import org.splitpen.api.peers.PeerView;
import org.splitpen.party.links.HsmWatch;
import org.splitpen.party.peers.Reachability;
import org.splitpen.party.status.Statuses;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.committees.PinnedCommittee;
import org.splitpen.store.keys.Key;
import org.springframework.stereotype.Component;

/** What is so at the moment of a scrape. docs/monitoring.md says what each means. */
@Component
final class Readings implements MultiCollector {
  /** One scrape's gauges. */
  private static final class Gauges {
    final Map<String, GaugeSnapshot.Builder> all = new LinkedHashMap<>();

    void add(String name, String help, long value, String... labels) {
      all.computeIfAbsent(name, _ -> GaugeSnapshot.builder().name("splitpen_" + name).help(help))
          .dataPoint(
              GaugeSnapshot.GaugeDataPointSnapshot.builder()
                  .labels(Labels.of(labels))
                  .value((double) value)
                  .build());
    }

    void add(String name, String help, boolean so, String... labels) {
      add(name, help, so ? 1 : 0, labels);
    }
  }

  private final Store store;
  private final HsmWatch hsm;
  private final Statuses statuses;
  private final Reachability reachability;

  Readings(Store store, HsmWatch hsm, Statuses statuses, Reachability reachability) {
    this.store = store;
    this.hsm = hsm;
    this.statuses = statuses;
    this.reachability = reachability;
  }

  @Override
  public MetricSnapshots collect() {
    var gauges = new Gauges();
    gauges.add(
        "party",
        "Always 1.",
        1,
        "role",
        store.config().role().toString(),
        "name",
        store.identity().name(),
        "version",
        Version.CURRENT);
    gauges.add("hsm_up", "Whether the HSM answers.", hsm.trouble().isEmpty());
    gauges.add("database_up", "Whether the database answers.", addStored(gauges));
    var snapshots = MetricSnapshots.builder();
    gauges.all.values().forEach(it -> snapshots.metricSnapshot(it.build()));
    return snapshots.build();
  }

  private boolean addStored(Gauges gauges) {
    try {
      List<Key> keys =
          store.read(tables -> tables.keys().all()).stream()
              .filter(key -> key.deleteAt() == null)
              .toList();
      addKeys(gauges, keys);
      store.read(tables -> addCommittees(gauges, tables));
      gauges.add(
          "alarms",
          "Alarms that nobody has cleared, up to 50.",
          store.read(tables -> tables.alarms().newest()).size());
      reachability
          .views(store.read(tables -> tables.peers().connected()))
          .forEach(it -> add(gauges, it));
      return true;
    } catch (Problem _) {
      return false;
    }
  }

  private void addKeys(Gauges gauges, List<Key> keys) {
    gauges.add("keys", "Keys that are not being deleted.", keys.size());
    gauges.add(
        "keys_without_backup",
        "Keys with no backup to a committee.",
        keys.stream().filter(key -> !key.isBackedUp()).count());
    gauges.add(
        "keys_at_risk",
        "Keys that could not be recovered today, for any reason.",
        statuses.risks(keys).stream().mapToLong(it -> it.keys().size()).sum());
    Map<String, Instant> ends = store.read(tables -> tables.chains().ends());
    for (Key key : keys) {
      Instant end = ends.get(key.id());
      if (end != null) {
        gauges.add(
            "certificate_expiry_timestamp_seconds",
            "When a key's certificate ends.",
            end.getEpochSecond(),
            "key",
            key.name());
      }
    }
  }

  private static Gauges addCommittees(Gauges gauges, Tables tables) {
    for (PinnedCommittee committee : tables.committees().all()) {
      if (committee.own()) {
        gauges.add(
            "drill_timestamp_seconds",
            "Since when enough of a committee's sheets for a recovery have been proven, or 0.",
            tables.drills().lastProofs(committee.hash()).values().stream()
                .sorted(Comparator.reverseOrder())
                .skip(committee.threshold() - 1L)
                .findFirst()
                .orElse(Instant.EPOCH)
                .getEpochSecond(),
            "committee",
            committee.name());
      }
    }
    return gauges;
  }

  private static void add(Gauges gauges, PeerView peer) {
    String name = peer.name();
    gauges.add("peer_up", "Whether a peer is reachable.", peer.reachable(), "peer", name);
    gauges.add(
        "peer_faults", "A peer's faults since they were cleared.", peer.faults(), "peer", name);
    for (PeerView.Replica it : requireNonNullElse(peer.replicas(), List.<PeerView.Replica>of())) {
      gauges.add(
          "peer_replica_up",
          "Whether a cosigner's replica is ready.",
          it.trouble() == null,
          "peer",
          name,
          "url",
          it.url());
    }
  }
}
