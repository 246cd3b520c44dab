package org.splitpen.e2e.faults;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.splitpen.e2e.product.Shell;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.database.PostgresAddress;

/** A PostgreSQL of one party's own, with a relay for each replica. */
final class PostgresStorage implements Storage {
  private final TestPostgres postgres = new TestPostgres();
  private final PostgresAddress database = postgres.newDatabase();
  private final List<Relay> relays;
  private String backup;

  PostgresStorage(Shell machine, int replicas) {
    relays = Stream.generate(() -> new Relay(postgres.port())).limit(replicas).toList();
    machine.ok("install -m 600 \"$1\" db.password", database.passwordFile());
  }

  @Override
  public String optionsFor(int replica) {
    String url = database.url().replace(":" + postgres.port(), ":" + relay(replica).port());
    return "--database '%s' --database-password-file db.password".formatted(url);
  }

  Relay relay(int replica) {
    return relays.get(replica);
  }

  Path folder() {
    return postgres.folder();
  }

  void limitFiles(String bytes) {
    postgres.limitFiles(bytes);
  }

  void crash() {
    postgres.crash();
  }

  /** It ends when it cannot write its log, and a service manager would start it again. */
  void startIfEnded() {
    if (postgres.server().isEmpty()) {
      postgres.start();
    }
  }

  @Override
  public Connection connect() throws SQLException {
    return postgres.connect(database);
  }

  @Override
  public void backUp() {
    if (backup != null) {
      postgres.run("drop database " + backup);
    }
    backup = postgres.dump(database);
  }

  @Override
  public void restore() {
    postgres.restore(database, backup);
  }

  @Override
  public void close() {
    relays.forEach(Relay::close);
    postgres.close();
  }
}
