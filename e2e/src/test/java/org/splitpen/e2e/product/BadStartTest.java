package org.splitpen.e2e.product;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitpen.store.TestPostgres;
import org.splitpen.store.database.PostgresAddress;
import org.splitpen.store.hsm.SoftHsm;

/** What stops a party's start says why and what to do, and changes nothing. */
class BadStartTest {
  private static final String HSM =
      " --hsm 'pkcs11:token=own?module-path=%s' --hsm-pin-file hsm.pin"
          .formatted(SoftHsm.systemModule());
  private static final String SERVE = "splitpen cosigner serve --dir b";
  private static final String LATER =
      "insert into flyway_schema_history (installed_rank, version, description, type, script,"
          + " installed_by, execution_time, success) values (999, '999', '', 'SQL', '', '', 0, true)";

  private final Scratch scratch = new Scratch();
  private final Shell shell = OutsideToken.create(scratch.shell(), "own");

  @AfterEach
  void close() throws IOException {
    scratch.close();
  }

  private static String init(String dir) {
    return "splitpen cosigner init --dir %s --url https://127.0.0.1:%d --monitor-listen off"
        .formatted(dir, Scratch.freePort());
  }

  private static String on(PostgresAddress database) {
    return " --database '%s' --database-password-file '%s'"
        .formatted(database.url(), database.passwordFile());
  }

  // Each login rewrites those three.
  private String files() {
    return shell.ok(
        "find . -type f ! -name token.object ! -name generation ! -name '*.spare' -exec sha256sum {} + | sort");
  }

  private void assertStops(String command, String... causeAndNextStep) {
    String before = files();
    shell.run(command).fails(1, causeAndNextStep);
    assertThat(files()).isEqualTo(before);
  }

  private static String rows(TestPostgres postgres, PostgresAddress database) throws SQLException {
    try (Connection connection = postgres.connect(database)) {
      var all =
          connection
              .createStatement()
              .executeQuery("select schema_to_xml('public', true, false, '')");
      all.next();
      return all.getString(1);
    }
  }

  @Test
  void aMisspeltSetting() {
    shell.ok(init("b") + "; echo 'request-at-once: 8' >> b/splitpen.yaml");
    assertStops(SERVE, "splitpen.yaml", "\"request-at-once\" is unknown", "lists the settings");
  }

  @Tag("slow")
  @Test
  void aTokenWithoutAMechanism() {
    shell.ok(init("b") + HSM);
    shell.ok(
        "echo 'slots.mechanisms = CKM_EC_KEY_PAIR_GEN,CKM_ECDSA,CKM_AES_KEY_GEN' >> softhsm2.conf");
    for (String command : new String[] {SERVE, init("c") + HSM}) {
      assertStops(command, "does not offer CKM_AES_CBC", "enable that mechanism");
    }
  }

  @Tag("slow")
  @Test
  void aSqliteDatabaseFromANewerVersion() throws SQLException {
    shell.ok(init("b") + HSM);
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + shell.file("b/splitpen.db"))) {
      database.createStatement().execute(LATER);
    }
    assertStops(SERVE, "newer than this one", "run that later version");
  }

  @Tag("slow")
  @Test
  void aPostgresDatabaseFromANewerVersion() throws SQLException {
    var postgres = TestPostgres.shared();
    PostgresAddress database = postgres.newDatabase();
    shell.ok(init("b") + HSM + on(database));
    try (var connection = postgres.connect(database)) {
      connection.createStatement().execute(LATER);
    }
    String before = rows(postgres, database);
    for (String command : new String[] {SERVE, init("c") + " --replica-of b"}) {
      assertStops(command, "newer than this one", "run that later version");
    }
    assertThat(rows(postgres, database)).isEqualTo(before);
  }

  @Tag("slow")
  @Test
  void anUnreachableDatabase() {
    try (var postgres = new TestPostgres()) {
      PostgresAddress database = postgres.newDatabase();
      shell.ok(init("b") + HSM + on(database));
      postgres.crash();
      for (String command : new String[] {SERVE, init("c") + HSM + on(database)}) {
        assertStops(command, "cannot open the database " + database.name(), "PostgreSQL runs");
      }
    }
  }

  @Tag("slow")
  @Test
  void aReplicaWithTheWrongHsm() throws SQLException {
    var postgres = TestPostgres.shared();
    PostgresAddress database = postgres.newDatabase();
    shell.ok(init("a") + HSM + on(database) + "; " + init("b") + " --replica-of a");
    // Another token by the same label and PIN.
    shell.ok("mv tokens right");
    OutsideToken.create(shell, "own");
    String before = rows(postgres, database);
    for (String command : new String[] {SERVE, init("c") + " --replica-of a"}) {
      assertStops(command, "does not have this party's key", "the HSM that this party was made");
    }
    assertThat(rows(postgres, database)).isEqualTo(before);
  }
}
