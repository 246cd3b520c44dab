package org.splitpen.e2e.faults;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.splitpen.api.PartyRole;
import org.splitpen.api.client.PartyClient;
import org.splitpen.api.profile.Profile;
import org.splitpen.e2e.product.Shell;

/** One party with its own HSM and database: SQLite for one replica, and PostgreSQL for more. */
final class Party implements AutoCloseable {
  final PartyRole role;
  final Shell machine;
  final List<Replica> replicas;
  final HsmServer hsm;
  final Storage storage;

  private boolean closed;

  Party(Shell bare, PartyRole role, int count) {
    this.role = role;
    machine =
        // On few cores, the other compiler costs more at each restart than it saves until the next.
        bare.with("SPLITPEN_JAVA_OPTS", "-XX:TieredStopAtLevel=1")
            .with("P11_KIT_SERVER_ADDRESS", HsmServer.ADDRESS)
            .with("SPLITPEN_PROFILE", bare.file(role + "-0/admin.profile"));
    replicas = IntStream.range(0, count).mapToObj(i -> new Replica(machine, role, i)).toList();
    hsm = new HsmServer(machine);
    storage =
        count == 1 ? new SqliteStorage(machine, folder()) : new PostgresStorage(machine, count);
  }

  /** The first replica's, relative to the machine. */
  String folder() {
    return role + "-0";
  }

  void init() {
    replicas
        .getFirst()
        .init("--hsm \"$1\" --hsm-pin-file hsm.pin " + storage.optionsFor(0), hsm.uri());
    for (int i = 1; i < replicas.size(); i++) {
      replicas.get(i).init("--replica-of $1 " + storage.optionsFor(i), folder());
    }
    replicas.forEach(it -> it.beReachedAs(profile()));
  }

  void serve() {
    replicas.forEach(Replica::start);
    Waiting.until(Waiting.PATIENCE, this::requireReady);
  }

  void requireReady() {
    if (storage instanceof PostgresStorage postgres) {
      postgres.startIfEnded();
    }
    Waiting.forAll(replicas, Replica::requireReady);
  }

  /** Its administrator's, through every replica's relay. */
  Profile profile() {
    return Profile.read(machine.file(folder() + "/admin.profile"))
        .at(replicas.stream().map(Replica::url).toList());
  }

  /** For looking, while nothing is broken. */
  PartyClient admin() {
    return replicas.getFirst().direct();
  }

  Path identity() {
    return machine.file(folder() + "/identity.json");
  }

  /** Leaves only its logs and settings: no process, token or database. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try (storage) {
        replicas.forEach(Replica::close);
        hsm.kill();
        machine.ok("rm -r token");
      }
    }
  }
}
