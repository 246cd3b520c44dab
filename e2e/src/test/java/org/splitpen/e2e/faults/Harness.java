package org.splitpen.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.splitpen.api.client.PartyClient;
import org.splitpen.ceremony.memory.LocalCommittee;
import org.splitpen.e2e.faults.Schedule.Round;
import org.splitpen.e2e.product.Scratch;
import org.splitpen.e2e.product.Shell;
import org.splitpen.protocol.curve.Curve;

/**
 * One run of docs/faults.md: {@link #setUp}, {@link #endure}, {@link #inspect}, {@link #recover}.
 */
final class Harness implements AutoCloseable {
  final Breaches breaches = new Breaches();
  final Installation installation = new Installation();
  final Keys keys = new Keys();
  final Signatures signatures = new Signatures(breaches);
  final ImportedKey imported = new ImportedKey();

  private final Backups backups = new Backups(keys);
  private final Scratch scratch = new Scratch();
  private final Shell client = scratch.shell();
  private final LocalCommittee committee = committee(KeyMaker.COMMITTEE);
  private final long began = System.nanoTime();
  private final Map<Boolean, Integer> networkFaults = new ConcurrentHashMap<>();
  private final Plan plan;
  private final List<Round> rounds;
  private int reached;
  private ModuleClient module;
  private PinCheck pins;

  Harness(Plan plan) {
    this.plan = plan;
    this.rounds = Schedule.draw(plan.seed(), plan.layout(), plan.faults());
  }

  /** A part of a run. */
  interface Step {
    void run() throws Exception;
  }

  /** Fails if the step does, or breaks a promise, with all that is needed to run it again. */
  void require(Step step) {
    try {
      step.run();
    } catch (Exception | AssertionError e) {
      throw new AssertionError(e.getMessage() + "\n" + report(), e);
    }
    if (!breaches.isEmpty()) {
      throw new AssertionError(report());
    }
  }

  void setUp() {
    say(plan.toString());
    installation.init(scratch, plan.layout());
    installation.serveAndPair(committee.committee(), false);
    pins = new PinCheck(installation);

    PartyClient coordinator = installation.coordinator().admin();
    String name = keys.order();
    imported.importAs(name, client, installation);
    keys.created(coordinator.keyNamed(name).orElseThrow());
    keys.stop(keys.created(coordinator.createKey(KeyMaker.order(keys))));
    installation.cosigner().admin().setEnabled(keys.stopped().id(), false);
    Waiting.forAll(installation.parties(), backups::make);
    module = new ModuleClient(client, installation.coordinator().profile(), breaches);
    service().resumes(Waiting.PATIENCE);
  }

  /** Goes through the schedule, or as far as the first broken promise. */
  void endure() throws InterruptedException {
    var maker = new KeyMaker(installation.coordinator().profile(), keys, breaches, plan.seed());
    var signers = new Signers(module, keys, signatures, plan.seed());
    try (maker;
        signers) {
      for (Round round : rounds) {
        int goal = (int) ((long) plan.signatures() * ++reached / rounds.size());
        say(
            "round %d of %d, after %d signatures: %s"
                .formatted(reached, rounds.size(), signers.signed(), round));
        round.backUp().forEach(role -> backups.make(installation.party(role)));
        maker.begin(round.refreshes());
        Waiting.forAll(round.faults(), fault -> suffer(fault, maker));
        // A presignature would be spent twice just after a restore.
        if (round.faults().stream().noneMatch(it -> it.kind() == Fault.Kind.RESTORE_DATABASE)) {
          signers.keepBusy(1);
        }
        if (!service().resumes(Waiting.PATIENCE) || !breaches.isEmpty()) {
          return;
        }
        signers.keepBusy(Signers.THREADS);
        if (reached % 4 == 1) {
          maker.requireWorks();
        }
        comparePins();
        breaches.unlessSoon(
            Promise.RESUMES,
            Waiting.PATIENCE.plusMillis(100L * goal / reached),
            () -> assertThat(signers.signed()).as("signatures").isGreaterThanOrEqualTo(goal));
      }
    }
    say(
        "%d signatures through the module and %d faults; %s"
            .formatted(signers.signed(), plan.faults(), module));
    say("keys: " + maker);
    say("faults of the network, by whether they met traffic: " + networkFaults);
    assertThat(networkFaults.keySet()).as("faults that met traffic").isNotEqualTo(Set.of(false));
  }

  private void suffer(Fault fault, KeyMaker maker) {
    Waiting.sleep(maker.usualMillis() * fault.onset() / 100);
    var injector = new Injector(installation, backups);
    long hindered = injector.relayOf(fault).hindered();
    Runnable end = injector.strike(fault);
    Waiting.sleep(fault.millis());
    if (fault.outlasts()) {
      module.awaitCalls();
    }
    end.run();
    if (Injector.OF_THE_NETWORK.contains(fault.kind())) {
      networkFaults.merge(injector.relayOf(fault).hindered() > hindered, 1, Integer::sum);
    }
  }

  /** Checks what is too slow to check after every round. */
  void inspect() {
    service().resumes(Waiting.PATIENCE);
    // Before the refreshes below, so that it has the backups which were made among the faults.
    installation.cosigner().machine.ok("splitpen kit export --out \"$1\"", kit());
    for (Keys.Key key : keys.enabled()) {
      if (breaches.isEmpty()) {
        service().proveShares(key, Waiting.PATIENCE);
      }
    }
    signatures.ask(keys.stopped(), module);
    compareRecords();
    say("audit verify lists " + records().audit(scratch.shell()));
    comparePins();
    lookForTheKey();
    say(
        "inspected %d keys and %d signatures"
            .formatted(keys.all().size(), signatures.released().size()));
  }

  /** Destroys both parties first, with their HSMs and databases. */
  void recover() {
    installation.close();
    try (var recovery = new Recovery(scratch, committee, breaches)) {
      recovery.restore(kit(), keys.all());
      imported.lookIn(client.folder().getParent(), breaches);
    }
    say("the restore has ended");
  }

  void compareRecords() {
    records().compare(signatures.released());
  }

  void comparePins() {
    pins.compare(breaches);
  }

  void lookForTheKey() {
    imported.lookIn(client.folder().getParent(), breaches);
    for (Party party : installation.parties()) {
      if (party.storage instanceof PostgresStorage postgres) {
        imported.lookIn(postgres.folder(), breaches);
      }
    }
  }

  Path kit() {
    return client.file("kit");
  }

  ModuleClient module() {
    return module;
  }

  ServiceCheck service() {
    return new ServiceCheck(installation, keys, backups, module, signatures, breaches);
  }

  private RecordCheck records() {
    return new RecordCheck(installation, backups, keys, breaches);
  }

  private String report() {
    var text = new StringBuilder(breaches + "To run it again: " + plan + "\n");
    for (int i = 0; i < reached; i++) {
      text.append("  round %d: %s%n".formatted(i + 1, rounds.get(i)));
    }
    return text + "The logs are in " + logs();
  }

  private Path logs() {
    return Shell.PROJECT.resolve("e2e/target/faults-" + plan.seed());
  }

  private void keepLogs() {
    client.run("rm -rf \"$1\"; mkdir -p \"$1\"; cp --backup=numbered ../*/*.log \"$1\"", logs());
  }

  private void say(String line) {
    System.out.printf("faults %6.1f s: %s%n", (System.nanoTime() - began) / 1e9, line);
  }

  private static LocalCommittee committee(String name) {
    return LocalCommittee.of(name, 2, List.of(Curve.P256), "ana", "bo", "cy");
  }

  @Override
  public void close() throws IOException {
    try (scratch;
        installation) {
      keepLogs();
      if (module != null) {
        module.close();
      }
    }
  }
}
