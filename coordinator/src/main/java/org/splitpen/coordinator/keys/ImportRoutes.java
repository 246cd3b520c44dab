package org.splitpen.coordinator.keys;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.api.client.Call;
import org.splitpen.api.keys.Imports;
import org.splitpen.coordinator.signing.Pools;
import org.splitpen.party.access.Act;
import org.splitpen.party.access.Route;
import org.splitpen.party.keys.KeyViews;
import org.splitpen.party.links.Expiring;
import org.splitpen.protocol.KeyId;
import org.splitpen.protocol.generation.Proposal;
import org.splitpen.store.Store;
import org.splitpen.store.keys.Key;
import org.splitpen.store.keys.Stored;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** {@code key import}: a run that stops after its first round, until the importer has dealt. */
@RestController
final class ImportRoutes implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private record Waiting(OpenRun run, String importer, Call until) {}

  private final Map<String, Waiting> waiting = new ConcurrentHashMap<>();
  private final Store store;
  private final Proposals proposals;
  private final Generator generator;
  private final Pools pools;

  ImportRoutes(Store store, Proposals proposals, Generator generator, Pools pools) {
    this.store = store;
    this.proposals = proposals;
    this.generator = generator;
    this.pools = pools;
  }

  @PostMapping("/v1/imports")
  @Route(action = "key.import-begin", roles = Role.ADMIN)
  Imports.Offered begin(Act act, @RequestBody Imports.Order order) {
    if (!order.id().matches("[0-9a-f]{32}")) {
      throw Problem.badRequest("a key's id is 16 bytes, in lower-case hex", "draw one at random");
    }
    Call call = act.call(Generator.DEADLINE);
    Proposal proposal = proposals.of(act, order.key(), KeyId.parse(order.id()), true);
    OpenRun run = generator.offer(proposal, call);
    waiting.put(order.id(), new Waiting(run, act.caller().id(), Call.within(PATIENCE)));
    return new Imports.Offered(proposal.encode(), run.messages());
  }

  @PostMapping("/v1/imports/{key}")
  @ResponseStatus(HttpStatus.CREATED)
  @Route(action = "key.import", roles = Role.ADMIN)
  Imports.Stored finish(Act act, @PathVariable String key, @RequestBody Imports.Dealt dealt) {
    try (OpenRun run = take(key, act.caller().id())) {
      act.note(event -> event.key(key, run.proposal().keyName()));
      store.read(act::stillEnrolled);
      Call call = act.call(Generator.DEADLINE);
      Key imported = generator.finish(run.with(dealt.split()), act.event(), call);
      pools.prime(imported, call);
      return store.read(tables ->
          new Imports.Stored(
              new KeyViews(store, tables).of(imported),
              Stored.commit(tables, imported.run()).orElseThrow().encode()));
    }
  }

  private OpenRun take(String key, String importer) {
    Waiting found = waiting.get(key);
    if (found == null || !found.importer.equals(importer) || !waiting.remove(key, found)) {
      throw new Problem(
          ProblemType.OUT_OF_STEP,
          "the import is over, or was lost in a restart",
          "run splitpen key import again");
    }
    return found.run;
  }

  @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
  void sweep() {
    drop(it -> it.until.isOver());
  }

  private void drop(Predicate<Waiting> unwanted) {
    Expiring.drop(waiting, unwanted, it -> it.run.close());
  }

  @Override
  public void close() {
    drop(_ -> true);
  }
}
