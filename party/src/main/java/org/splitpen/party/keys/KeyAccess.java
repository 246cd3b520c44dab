package org.splitpen.party.keys;

import java.util.List;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.Role;
import org.splitpen.party.access.Act;
import org.splitpen.store.Tables;
import org.splitpen.store.clients.Client;
import org.splitpen.store.keys.Key;
import org.splitpen.store.sealing.Run;

/** Who may see a key, and whether it may sign. */
public final class KeyAccess {
  private KeyAccess() {}

  public static List<Key> visibleTo(Tables tables, Client client) {
    return switch (client.role()) {
      case ADMIN, AUDITOR -> tables.keys().all();
      case SIGNER -> tables.keys().grantedTo(client.id());
      case COORDINATOR ->
          tables.keys().all().stream().filter(key -> maySee(tables, client, key)).toList();
      case APPROVER -> List.of();
    };
  }

  /** The key that {@code act} is about. One that its caller may not see is as good as unknown. */
  public static Key visible(Tables tables, Act act, String id) {
    if (act.caller().role() == Role.COORDINATOR) {
      requireNotDeleted(tables, id);
    }
    Key key = existing(tables, id);
    act.note(event -> event.key(key.id(), key.name()));
    requireVisible(tables, act.caller(), key);
    return key;
  }

  public static void requireVisible(Tables tables, Client client, Key key) {
    if (!maySee(tables, client, key)) {
      throw unknown();
    }
  }

  public static Key existing(Tables tables, String id) {
    return tables.keys().find(id).orElseThrow(KeyAccess::unknown);
  }

  /** Passes only while a link of this run may sign. A signature's record shares its transaction. */
  public static Key requireCurrent(Tables tables, Run run) {
    Key key = existing(tables, run.key());
    requireEnabled(key);
    return requireRun(key, run);
  }

  /** The key, if this run made its current shares. */
  public static Key requireRun(Tables tables, Run run) {
    return requireRun(existing(tables, run.key()), run);
  }

  private static Key requireRun(Key key, Run run) {
    if (!key.run().equals(run)) {
      throw new Problem(
          ProblemType.OUT_OF_STEP, "the key has moved on to another epoch", "try again");
    }
    return key;
  }

  public static void requireEnabled(Key key) {
    if (!key.enabled()) {
      throw new Problem(
          ProblemType.KEY_DISABLED,
          "the key %s is disabled%s"
              .formatted(
                  key.name(),
                  key.deleteAt() == null ? "" : ", and will be deleted at " + key.deleteAt()),
          "that party's administrator can run splitpen key enable");
    }
  }

  /** So that a peer does not wait for this party to catch up. */
  static void requireNotDeleted(Tables tables, String id) {
    if (tables.deletions().isGone(id)) {
      throw new Problem(
          ProblemType.KEY_DISABLED,
          "the key was deleted, and its share destroyed",
          "run splitpen key delete at the other party too");
    }
  }

  static boolean maySee(Tables tables, Client client, Key key) {
    return switch (client.role()) {
      case ADMIN, AUDITOR -> true;
      case SIGNER -> tables.clients().isGranted(client.id(), key.id());
      case COORDINATOR -> key.holders().getFirst().equals(client.id());
      case APPROVER -> false;
    };
  }

  private static Problem unknown() {
    return new Problem(
        ProblemType.UNKNOWN_KEY,
        "there is no such key, or it is not granted to this client",
        "see splitpen key list");
  }
}
