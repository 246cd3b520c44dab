package org.splitpen.api.kits;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.files.Format;
import org.splitpen.api.identity.Fingerprint;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.identity.LabelledFields;
import org.splitpen.api.identity.Signer;

/**
 * What a kit must hold, signed by the party that exported it: {@code kit.json}. It shows that a kit
 * is whole. Whose share a backup is, only that backup's own label says.
 *
 * @param committees the hash of each
 */
public record KitList(
    Identity exporter,
    Instant exported,
    List<String> committees,
    List<Entry> keys,
    String signature) {
  public static final Format<KitList> FORMAT =
      new Format<>("kit", 1, KitList.class, "use another copy of the kit, or export a new one");

  /**
   * A key, and the run that its file has reached at least.
   *
   * @param backedUp false for a key that is here only so that two holders can repair a third
   */
  public record Entry(
      String id, String name, String ckaId, int epoch, int attempt, @Nullable Boolean backedUp) {
    public boolean lacksBackups() {
      return Boolean.FALSE.equals(backedUp);
    }
  }

  public static KitList signed(
      Identity exporter, List<String> committees, List<Entry> keys, Signer signer) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    byte[] signature = signer.sign(new KitList(exporter, now, committees, keys, "").statement());
    return new KitList(exporter, now, committees, keys, HexFormat.of().formatHex(signature));
  }

  /** This list, if its exporter signed it and it is safe to take file names from. */
  public KitList verified(Object origin) {
    if (!exporter.verified(origin).hasSigned(statement(), signature)) {
      throw FORMAT.damaged(origin, "it was changed after it was signed");
    }
    if (!committees.stream().allMatch(Fingerprint::isOne)
        || !keys.stream()
            .allMatch(key -> key.id.matches("[0-9a-f]{32}") && key.ckaId.matches("([0-9a-f]{2})+"))
        || keys.stream().map(Entry::id).distinct().count() != keys.size()) {
      throw FORMAT.damaged(origin, "it lists a key twice, or has an id that is none");
    }
    return this;
  }

  /** What the signature covers. */
  public byte[] statement() {
    var entries = Fingerprint.sha256();
    for (Entry key : keys) {
      entries.update(
          LabelledFields.encode(
              key.lacksBackups() ? "key-without-backups" : "key",
              Map.of(
                  "id",
                  key.id,
                  "name",
                  key.name,
                  "cka_id",
                  key.ckaId,
                  "epoch",
                  key.epoch,
                  "attempt",
                  key.attempt)));
    }
    return LabelledFields.encode(
        "splitpen/kit/v1",
        Map.of(
            "exporter",
            exporter.fingerprint(),
            "exported",
            exported,
            "committees",
            String.join(" ", committees),
            "keys",
            HexFormat.of().formatHex(entries.digest())));
  }
}
