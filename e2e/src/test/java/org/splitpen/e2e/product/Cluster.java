package org.splitpen.e2e.product;

import java.io.IOException;
import java.util.List;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.database.PostgresAddress;

/** Two replicas of each party, made as docs/replicas.md says. */
final class Cluster implements AutoCloseable {
  static final List<String> REPLICAS = List.of("a1", "a2", "b1", "b2");

  final TestPostgres postgres = new TestPostgres();

  private final Scratch scratch = new Scratch();
  private final Shell coordinators = scratch.shell();
  private final Shell cosigners = scratch.shell();

  /** Returns what the guide's commands printed. */
  String up() throws IOException {
    var guide =
        new Guide(scratch::shell)
            .with("the coordinator's machines", coordinators)
            .with("the cosigner's machines", cosigners);
    for (String replica : REPLICAS) {
      guide.replacing(
          replica + ".example.com:" + (isCoordinator(replica) ? 7443 : 7444),
          "127.0.0.1:" + Scratch.freePort());
    }
    for (String party : List.of("a", "b")) {
      PostgresAddress database = postgres.newDatabase();
      guide.replacing("db-" + party + ".example.com/splitpen", database.name());
      machineOf(party).ok("install -m 600 \"$1\" db.password", database.passwordFile());
    }
    try {
      return guide.follow("docs/replicas.md", ".*");
    } catch (AssertionError e) {
      throw new AssertionError(logs(), e);
    }
  }

  /** The coordinator's administrator, with OpenSSL set up for a new key, in key.pem and key.pub. */
  Shell shellWithKey(String name) {
    Shell shell =
        scratch
            .shell()
            .with("KEY", name)
            .with("SPLITPEN_PROFILE", coordinators.file("a1/admin.profile"))
            .with("SPLITPEN_COSIGNER_PROFILE", cosigners.file("b1/admin.profile"));
    shell.ok(
        """
        splitpen key create $KEY
        splitpen setup openssl $KEY --dir tool
        splitpen key uri $KEY --pem > key.pem
        splitpen key public $KEY > key.pub
        echo "a message" > message
        """);
    return shell.with("OPENSSL_CONF", shell.file("tool/openssl.cnf"));
  }

  void signal(String replica, String signal) {
    machineOf(replica).ok("kill -$2 \"$(cat $1.pid)\"", replica, signal);
  }

  /** Waits for the replica to end, and then until it is ready again. */
  void startAgain(String replica) {
    machineOf(replica)
        .ok(
            """
            while [[ -e /proc/$(cat $1.pid)/cwd ]]; do sleep 0.05; done
            cat $1.log >> $1.earlier; rm $1.log
            splitpen $2 serve --dir $1 2> $1.log & echo $! > $1.pid
            until grep -qs ready $1.log; do kill -0 $!; sleep 0.1; done
            """,
            replica,
            isCoordinator(replica) ? "coordinator" : "cosigner");
  }

  String logs() {
    return coordinators.run("tail -n 40 a?.*").out() + cosigners.run("tail -n 40 b?.*").out();
  }

  private Shell machineOf(String replica) {
    return isCoordinator(replica) ? coordinators : cosigners;
  }

  private static boolean isCoordinator(String replica) {
    return replica.startsWith("a");
  }

  @Override
  public void close() throws IOException {
    try (postgres) {
      scratch.close();
    }
  }
}
