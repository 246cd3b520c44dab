package org.splitpen.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.splitpen.api.PartyRole;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.store.Store;
import org.splitpen.store.audit.Event;
import org.splitpen.store.folder.PartyFolder;
import org.splitpen.store.keys.Key;

/**
 * Writes the records of made-up signatures into a stopped party's log, the same ones at either
 * party. It is a process of its own because SoftHSM serves one folder in each.
 */
public final class LogFiller {
  static final int RECORDS = 1_000_000;

  private static final int IN_A_CHECKPOINT = 1000;
  private static final int CLIENTS = 20;

  private LogFiller() {}

  /** The party's folder, and then the ids of its keys. */
  public static void main(String[] arguments) {
    var folder = PartyFolder.at(Path.of(arguments[0]));
    try (Store store = Store.open(folder, folder.config())) {
      List<Key> keys =
          List.of(arguments).subList(1, arguments.length).stream()
              .map(id -> store.read(tables -> tables.keys().find(id)).orElseThrow())
              .toList();
      for (int done = 0; done < RECORDS; done += IN_A_CHECKPOINT) {
        int first = done;
        store.change(tables -> {
          for (int n = first; n < first + IN_A_CHECKPOINT; n++) {
            tables.audit().append(signature(store.config().role(), keys.get(n % keys.size()), n));
          }
        });
        store.notary().checkpoint();
      }
    }
  }

  /** What the signature of this number signed. */
  static String message(int number) {
    return "message " + number;
  }

  static String hash(String text) {
    return Fingerprint.of(text.getBytes(UTF_8));
  }

  private static Event signature(PartyRole party, Key key, int number) {
    String client = "build-" + number % CLIENTS;
    Event event =
        Event.of(client, AuditRecord.SIGN)
            .outcome(AuditRecord.ALLOWED)
            .request(hash("request " + number).substring(0, 16))
            .key(key.id(), key.name())
            .digest(client, HexFormat.of().parseHex(hash(message(number))))
            .presignature(hash("batch " + number / Parties.BATCH), number % Parties.BATCH);
    return party == PartyRole.COORDINATOR
        ? event.peer(key.cosigners().getFirst())
        : event
            .peer(key.holders().getFirst())
            .actor("coordinator")
            .nonce(hash("r " + number), hash("nonce " + number));
  }
}
