package org.splitpen.store.setup;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.PartyRole;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.folder.Config;
import org.splitpen.store.folder.PartyFolder;

/** {@code admin-reset}: for whoever has the party's folder and its HSM's PIN. */
public final class AdminReset {
  private AdminReset() {}

  /** Revokes every administrator, makes a new one, and raises an alarm that peers will hear of. */
  public static void run(Path dir, PartyRole role, @Nullable Path hsmPinFile) {
    var folder = PartyFolder.at(dir);
    Config config = folder.config(role);
    try (var store =
        Store.open(
            folder,
            hsmPinFile == null
                ? config
                : config.with("hsm-pin-file", hsmPinFile.toAbsolutePath()))) {
      Administrator.enrol(store, folder, null, AdminReset::revokeAdministrators);
    }
  }

  private static void revokeAdministrators(Tables tables) {
    Administrator.revokeAll(tables);
    tables.countAdminReset();
    tables.alarms().raise("admin-reset replaced every administrator of this party");
  }
}
