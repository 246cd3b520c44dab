package org.splitpen.e2e.faults;

import java.util.Set;

/** Brings a fault about, and takes its cause away again. It mends nothing inside the product. */
record Injector(Installation installation, Backups backups) {
  static final Set<Fault.Kind> OF_THE_NETWORK =
      Set.of(Fault.Kind.CUT, Fault.Kind.DELAY, Fault.Kind.SILENCE, Fault.Kind.LOSE_ANSWERS);

  Relay relayOf(Fault fault) {
    Party party = installation.party(fault.role());
    return fault.toDatabase()
        ? postgresOf(party).relay(fault.replica())
        : party.replicas.get(fault.replica()).relay;
  }

  /** Returns what ends the fault. */
  Runnable strike(Fault fault) {
    Party party = installation.party(fault.role());
    Replica replica = party.replicas.get(fault.replica());
    Relay relay = relayOf(fault);
    return switch (fault.kind()) {
      case KILL -> after(replica::kill, replica::start);
      case KILL_ALL -> after(() -> killAll(party), () -> startAll(party));
      case TERMINATE -> after(replica::terminate, replica::start);
      case PAUSE -> after(() -> replica.signal("STOP"), () -> replica.signal("CONT"));
      case CUT -> after(relay::cut, relay::mend);
      case DELAY -> after(() -> relay.delay(fault.millis() / 4), relay::mend);
      case SILENCE -> after(() -> relay.silence(fault.outlasts()), relay::mend);
      case LOSE_ANSWERS -> after(() -> relay.loseAnswers(fault.outlasts()), relay::mend);
      case RESTART_POSTGRES -> after(postgresOf(party)::crash, postgresOf(party)::startIfEnded);
      case RESTART_HSM -> after(party.hsm::kill, party.hsm::start);
      case PAUSE_HSM -> after(party.hsm::pause, party.hsm::resume);
      case FILL_DISK -> after(() -> limitFiles(party, "0"), () -> limitFiles(party, "unlimited"));
      case RESTORE_DATABASE -> {
        killAll(party);
        backups.restore(party);
        yield () -> startAll(party);
      }
    };
  }

  private static Runnable after(Runnable strike, Runnable end) {
    strike.run();
    return end;
  }

  private static void killAll(Party party) {
    party.replicas.forEach(Replica::kill);
  }

  private static void startAll(Party party) {
    party.replicas.forEach(Replica::start);
  }

  private static PostgresStorage postgresOf(Party party) {
    return (PostgresStorage) party.storage;
  }

  /** A limit on the size of the database's files stands in for a full disk: it needs no mount. */
  private static void limitFiles(Party party, String bytes) {
    if (party.storage instanceof PostgresStorage postgres) {
      postgres.limitFiles(bytes);
    } else {
      party.machine.ok(
          "prlimit --pid $1 --fsize=$2:", party.replicas.getFirst().process().pid(), bytes);
    }
  }
}
