package org.splitpen.e2e.faults;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.splitpen.e2e.product.Shell;

/** The file in a party's folder. */
record SqliteStorage(Shell machine, String folder) implements Storage {
  @Override
  public String optionsFor(int replica) {
    return "";
  }

  @Override
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:sqlite:" + machine.file(folder + "/splitpen.db") + "?busy_timeout=30000");
  }

  @Override
  public void backUp() {
    machine.ok("rm -f backup.db");
    run("vacuum into '%s'".formatted(machine.file("backup.db")));
  }

  @Override
  public void restore() {
    machine.ok("rm $1/splitpen.db*; install -m 600 backup.db $1/splitpen.db", folder);
  }

  @Override
  public void close() {
    machine.ok("rm -f backup.db $1/splitpen.db*", folder);
  }
}
