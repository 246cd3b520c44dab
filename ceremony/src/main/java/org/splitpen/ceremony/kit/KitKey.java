package org.splitpen.ceremony.kit;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.certs.Chain;
import org.splitpen.api.identity.Identity;
import org.splitpen.api.keys.PublicKeys;
import org.splitpen.api.kits.KitList;
import org.splitpen.protocol.Holder;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.generation.Commit;
import org.splitpen.recovery.RecoveryFault;
import org.splitpen.recovery.backup.Backup;
import org.splitpen.recovery.backup.Label;
import org.splitpen.store.sealing.Run;

/** A key of a kit, whose commit and backups are signed by its holders and agree with each other. */
public final class KitKey {
  private final KeyFile file;
  private final Object origin;
  private final Commit commit;
  private final List<byte[]> backups;
  private final List<Label> labels = new ArrayList<>();

  private KitKey(KeyFile file, Object origin) throws ProtocolFailure {
    this.file = file;
    this.origin = origin;
    this.commit = Commit.decode(Base64.getDecoder().decode(file.commit()));
    this.backups = file.backups().stream().map(Base64.getDecoder()::decode).toList();
  }

  /** Checks every signature, and leaves the proofs to {@link #verifyProofs}. */
  static KitKey decode(byte[] content, KitList.Entry entry, Object origin) {
    KeyFile file = KeyFile.FORMAT.decode(content, origin);
    try {
      var key = new KitKey(file, origin);
      key.check(entry);
      return key;
    } catch (ProtocolFailure | IllegalArgumentException _) {
      throw KeyFile.FORMAT.damaged(
          origin, "its commit is not signed by the key's holders, or a part of it is damaged");
    }
  }

  private void check(KitList.Entry entry) {
    List<Holder> holders = commit.proposal().holders();
    require(
        file.equals(
                KeyFile.of(commit, entry.ckaId(), file.holders(), backups)
                    .with(file.certificates()))
            && file.id().equals(entry.id())
            && file.name().equals(entry.name()),
        "it was changed, or is the file of another key");
    require(
        !new Run(entry.id(), entry.epoch(), entry.attempt()).isAbove(run()),
        "it is older than the kit's list says");
    require(
        (backups.size() == holders.size() || (backups.isEmpty() && entry.lacksBackups()))
            && file.holders().size() == holders.size(),
        "a holder's backup or identity is missing");
    for (Holder holder : holders) {
      Identity identity = file.holders().get(holder.index() - 1).verified(origin);
      PartyRole role =
          holder.index() == Holder.COORDINATOR ? PartyRole.COORDINATOR : PartyRole.COSIGNER;
      require(
          identity.fingerprint().equals(holder.fingerprint())
              && identity.kind().equals(role.toString()),
          "an identity is not that of the key's holder");
      if (backups.isEmpty()) {
        continue;
      }
      Label label = signedLabel(holder.index());
      require(
          label.key().equals(commit.key())
              && label.holder() == holder.index()
              && (commit.proposal().committees().isEmpty()
                  || commit.hasBackup(holder.index(), backup(holder.index()))),
          "the backup of %s is of another share".formatted(identity.name()));
      labels.add(label);
    }
  }

  private Label signedLabel(int holder) {
    try {
      return Backup.signedLabel(backup(holder));
    } catch (RecoveryFault _) {
      throw KeyFile.FORMAT.damaged(
          origin,
          "the backup of %s is not signed by that holder"
              .formatted(identities().get(holder - 1).name()));
    }
  }

  /** Checks that each backup opens to its holder's share. */
  public void verifyProofs() {
    for (Label label : labels) {
      try {
        Backup.verify(backup(label.holder()));
      } catch (RecoveryFault _) {
        throw KeyFile.FORMAT.damaged(
            origin, "%s signed a backup whose proof fails".formatted(label.holderName()));
      }
    }
  }

  private void require(boolean condition, String reason) {
    if (!condition) {
      throw KeyFile.FORMAT.damaged(origin, reason);
    }
  }

  public Commit commit() {
    return commit;
  }

  public Run run() {
    return new Run(file.id(), file.epoch(), file.attempt());
  }

  public String name() {
    return file.name();
  }

  /** Empty if the kit has no chain that is this key's: a certificate must not stop a restore. */
  public Optional<Chain> chain() {
    try {
      return Optional.ofNullable(file.certificates())
          .map(it -> Chain.of(PublicKeys.info(file.curve(), file.publicKey()), it, List.of()));
    } catch (Problem _) {
      return Optional.empty();
    }
  }

  public byte[] backup(int holder) {
    return backups.get(holder - 1).clone();
  }

  public Label label(int holder) {
    return labels.get(holder - 1);
  }

  /** Each holder's, in order of index, or none. */
  public List<Label> labels() {
    return List.copyOf(labels);
  }

  /** Each holder's, in order of index. */
  public List<Identity> identities() {
    return List.copyOf(file.holders());
  }
}
